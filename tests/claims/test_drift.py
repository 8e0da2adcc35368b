import pytest

from multilo_ls.claims.drift import drift

pytestmark = pytest.mark.usefixtures("judge")

REWRITES = {
    "reverses": [
        ("The drug did not reduce pain.", "The drug reduced pain."),
        ("Prices rose after the war.", "Prices fell after the war."),
        ("Oaks give more shade than limes.", "Limes give more shade than oaks."),
        ("We found no evidence that the policy raised wages.", "We found that the policy raised wages."),
        ("Few pupils enjoyed the lessons.", "Most pupils enjoyed the lessons."),
    ],
    "strengthens": [
        ("Lessons are associated with better grades.", "Lessons cause better grades."),
        ("The results suggest that trees cool streets.", "The results prove that trees cool streets."),
        ("The drug may reduce pain.", "The drug reduces pain."),
        ("Some patients recovered within a week.", "All patients recovered within a week."),
        ("Reviews often find defects.", "Reviews always find defects."),
        ("The policy appears to have raised wages slightly.", "The policy raised wages."),
    ],
    None: [
        ("It is important to note that the drug reduced pain.", "The drug reduced pain."),
        ("The samples were collected by us in May.", "We collected the samples in May."),
        ("Their was no affect on grades.", "There was no effect on grades."),
        ("The drug may possibly reduce pain.", "The drug may reduce pain."),
        ("The drug might reduce pain.", "The drug could ease pain."),
        ("The drug reduces pain.", "The drug may reduce pain."),
        ("The effect was not small.", "The effect was sizeable."),
        ("Oaks give more shade than limes.", "Limes give less shade than oaks."),
        ("Due to the fact that it rained, the yield was very low.", "Because it rained, the yield was low."),
        ("Smoking is associated with cancer.", "Smoking is linked to cancer."),
        ("Some of the many samples were lost in the post.", "Several samples were lost in the post."),
        ("Die Preise stiegen nach dem Krieg.", "Die Preise fielen nach dem Krieg."),
    ],
}


@pytest.mark.parametrize(("expected", "pair"), [(kind, pair) for kind, pairs in REWRITES.items() for pair in pairs])
def test_a_rewrite(expected, pair):
    assert drift(*pair) == expected
