import pytest

from tests.shared_data import cases, needs_data

pytestmark = needs_data


@pytest.mark.parametrize("case", cases("citations"))
def test_reported_faults(folder, case):
    folder.write(case["files"])
    report = folder.report()
    assert sorted({one["key"] for one in report["citations"]}) == sorted(case["expect"]["cited"])
    assert [(one["code"], one["key"]) for one in report["findings"]] == [
        ("unknown-key", key) for key in case["expect"]["unknown"]
    ]
