import numpy as np

from grounded_lang_ros.learning.papers.negatives import at_random, by_vote, most_distant


def distances_from(*rows):
    """The first objects are the positives; each row holds one's distances to the candidates, which follow."""
    size = len(rows) + len(rows[0])
    distances = np.zeros((size, size))
    distances[: len(rows), len(rows) :] = rows
    return distances, np.arange(len(rows)), np.arange(len(rows), size)


def test_a_vote_counts_only_from_a_positive_that_has_the_candidate_on_its_ballot():
    # Summed distances would put object 2 first (6 + 4), but the second positive ranks it last.
    distances, positives, candidates = distances_from([6, 4, 1], [4, 5, 5.5])
    assert by_vote(distances, positives, candidates, 2 / 3, 1.0).tolist() == [3, 2, 4]


def test_a_quarter_of_the_candidates_is_rounded_up():
    distances, positives, candidates = distances_from([1, 2, 3, 4, 5])
    assert by_vote(distances, positives, candidates, 2 / 3, 0.25).tolist() == [5, 4]


def test_an_object_that_shares_a_positive_term_is_no_negative_however_distant():
    distances, positives, candidates = distances_from([9, 1, 2, 3])
    related = np.zeros_like(distances, bool)
    related[0, 1] = True
    assert most_distant(distances, related, positives, candidates, 0.5).tolist() == [3, 4]


def test_random_negatives_are_distinct_candidates():
    chosen = at_random(np.arange(100, 130), 0.1, np.random.default_rng(0)).tolist()
    assert len(set(chosen)) == 3
    assert min(chosen) >= 100
