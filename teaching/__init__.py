"""The workshop kit and the website, all made from the notebooks."""
