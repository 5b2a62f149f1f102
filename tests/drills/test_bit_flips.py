from harness.bit_flips import BitFlips, Outcome, Target


def test_after_one_flipped_bit_the_seal_is_right_or_refuses(tmp_path):
    """A taste of `python -m benchmarks.bit_flips`."""
    drill = BitFlips(tmp_path)
    assert Outcome.WRONG not in [drill.trial(target) for target in [*Target, Target.DATABASE] * 4]
    assert drill.trial(Target.DATABASE, bit=0) is Outcome.REPAIRED
    drill.paper.worth = dict.fromkeys(drill.paper.worth, 0)
    assert drill.trial(Target.DATABASE, bit=0) is Outcome.WRONG
