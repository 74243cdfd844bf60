import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from howgood import InputError, metrics
from howgood._factorize import factorize

WORDS = st.sampled_from(["cat", "Cat", "dog ", "", "très tard", "猫", "🐈"])
OTHERS = st.sampled_from([None, np.nan, pd.NA, 1, 2.5, True])
# Far enough in that a class first met there is not among the first rows.
LEAD = st.sampled_from([0, 5_000])


def assert_as_pandas(values):
    (codes, distinct), (their_codes, theirs) = factorize(values), pd.factorize(values)
    assert codes.tolist() == their_codes.tolist()
    assert distinct.tolist() == theirs.tolist()


@given(LEAD, st.lists(WORDS), st.sampled_from([1, 2, -1]))
def test_numpy_text_gets_the_codes_that_pandas_gives(lead, words, step):
    assert_as_pandas(np.array(["cat"] * lead + words, dtype=str)[::step])


@given(LEAD, st.lists(WORDS | OTHERS), st.sampled_from([np.array, pd.Series]))
def test_objects_get_the_codes_that_pandas_gives(lead, values, container):
    assert_as_pandas(container(["cat"] * lead + values, dtype=object))


@given(LEAD, st.lists(WORDS), st.sampled_from([1, 2, -1]))
def test_equal_text_in_separate_objects_gets_one_code(lead, words, step):
    copies = [word.encode().decode() for word in words]
    assert_as_pandas(np.array(["cat"] * lead + copies + words, dtype=object)[::step])


def test_a_list_far_down_a_column_is_refused():
    labels = pd.Series(["cat"] * 5_000 + [["cat", "dog"]])
    with pytest.raises(InputError, match="several values per case"):
        metrics.confusion(labels, labels)
