"""`dicexl excel setup` and `check`, through xlwings' real code and an imitation of Excel."""

import platform
import sys
import threading
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from typer.testing import CliRunner

from dicexl.cli.excel import app
from dicexl.errors import DiceError
from dicexl.functions.catalogue import FUNCTIONS
from tests.hosts.fake_excel import Excel, Workbook, save_with_modules, saved_modules
from tests.hosts.windows import ComError

GM_MACRO = 'Attribute VB_Name = "Weather"\nSub Rain()\nEnd Sub'


@pytest.fixture
def excel(windows, tmp_path, monkeypatch):
    """A Windows with Excel, dicexl in a virtual environment, and campaign.xlsx in the current folder."""
    excel, environment = Excel(), tmp_path / "venv"
    (environment / "Scripts").mkdir(parents=True)
    for bits in (32, 64):
        (environment / f"xlwings{bits}-{windows.xlwings.__version__}.dll").touch()
    monkeypatch.setattr(sys, "executable", str(environment / "Scripts" / "python.exe"))
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setattr(windows.xlwings._xlwindows, "DispatchEx", excel.start)
    # Else xlwings retries for ever when the imitation lacks something.
    monkeypatch.setattr(windows.xlwings._xlwindows, "N_COM_ATTEMPTS", 1)
    excel.terminate = windows.pywin32["win32api"].TerminateProcess
    excel.terminate.reset_mock(side_effect=True)
    (tmp_path / "games").mkdir()
    monkeypatch.chdir(tmp_path / "games")
    campaign().save("campaign.xlsx")
    return excel


def campaign():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Years of notes", '=COLLAPSE("8d6",12,0,33)'])
    return workbook


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def refused(match, *arguments):
    before = files()
    with pytest.raises(DiceError, match=match):
        run(*arguments)
    assert files() == before


def edit_live_copy(change):
    workbook, modules = openpyxl.load_workbook("campaign-live.xlsm"), saved_modules("campaign-live.xlsm")
    change(workbook)
    save_with_modules(workbook, "campaign-live.xlsm", modules.values())


def settings(path):
    return {row[0]: row[1] for row in openpyxl.load_workbook(path)["xlwings.conf"].values}


@pytest.mark.parametrize("command", [["setup", "campaign.xlsx"], ["check"]])
@pytest.mark.parametrize("system", ["Linux", "Darwin"])
def test_off_windows_it_says_what_to_use_instead(monkeypatch, command, system):
    monkeypatch.setattr(platform, "system", lambda: system)
    with pytest.raises(DiceError, match=r"need Windows.*libreoffice install.*dicexl fill"):
        run(*command)


def test_the_copy_has_working_functions_and_the_original_is_untouched(excel):
    before = files()
    assert "campaign-live.xlsm" in run("setup", "campaign.xlsx")
    assert files() == {**before, "campaign-live.xlsm": Path("campaign-live.xlsm").read_bytes()}
    assert list(openpyxl.load_workbook("campaign-live.xlsm").active.values) == [("Years of notes", 353)]
    assert set(saved_modules("campaign-live.xlsm")) == {"xlwings", "xlwings_udfs"}
    assert settings("campaign-live.xlsm")["INTERPRETER_WIN"] == sys.executable
    assert settings("campaign-live.xlsm")["UDF MODULES"] == "dicexl.hosts.excel"
    assert excel.descriptions["ROLL"]["ArgumentDescriptions"] == [a.help for a in FUNCTIONS["ROLL"].arguments]
    assert not excel.running


def test_a_template_is_set_up_by_its_name(excel):
    run("setup", "stats")
    assert "xlwings_udfs" in saved_modules("stats-live.xlsm")
    assert set(files()) == {"campaign.xlsx", "stats-live.xlsm"}


def test_the_gms_own_macros_are_kept_and_not_run(excel):
    save_with_modules(campaign(), "Åsa's war.xlsm", [GM_MACRO])
    run("setup", "Åsa's war.xlsm")
    assert saved_modules("Åsa's war-live.xlsm")["Weather"] == GM_MACRO
    assert excel.events_at_opening == [False]


@pytest.mark.parametrize("named", ["campaign.xlsx", "campaign-live.xlsm"])
def test_running_it_again_refreshes_the_copy_and_loses_no_work(excel, named):
    def work_and_move_python(workbook):
        workbook.active["C1"] = "Last night's session"
        workbook.active["D1"] = '=ROLL("d20")'
        workbook["xlwings.conf"]["B1"] = r"C:\Old\python.exe"
        workbook["xlwings.conf"].append(["Show Console", True])

    run("setup", "campaign.xlsx")
    edit_live_copy(work_and_move_python)
    before = files()
    assert "Refreshed" in run("setup", named)
    run("setup", named)
    assert files()["campaign.xlsx"] == before["campaign.xlsx"]
    assert files()["campaign-live-backup-1.xlsm"] == before["campaign-live.xlsm"]
    assert len(files()) == 4
    assert openpyxl.load_workbook("campaign-live.xlsm").active["C1"].value == "Last night's session"
    assert settings("campaign-live.xlsm")["INTERPRETER_WIN"] == sys.executable
    # The imitation would have replaced the formula, had the roll been calculated again.
    assert openpyxl.load_workbook("campaign-live.xlsm").active["D1"].data_type == "f"
    assert settings("campaign-live.xlsm")["SHOW CONSOLE"] is True
    assert set(saved_modules("campaign-live.xlsm")) == {"xlwings", "xlwings_udfs"}


def test_a_copy_that_is_open_is_left_as_it_was(excel, monkeypatch):
    def held_by_excel(*_):
        raise PermissionError

    run("setup", "campaign.xlsx")
    monkeypatch.setattr(Path, "rename", held_by_excel)
    refused("close it", "setup", "campaign.xlsx")


def test_another_workbook_with_the_copys_name_is_left_alone(excel):
    save_with_modules(campaign(), "campaign-live.xlsm", [GM_MACRO])
    refused("in the way", "setup", "campaign.xlsx")


def test_the_gms_own_use_of_xlwings_is_left_alone(excel):
    configured = campaign()
    configured.create_sheet("xlwings.conf").append(["UDF Modules", "weather"])
    save_with_modules(configured, "configured.xlsm", [GM_MACRO])
    refused("set-up of its own", "setup", "configured.xlsm")
    save_with_modules(campaign(), "standalone.xlsm", ['Attribute VB_Name = "xlwings"'])
    refused("set-up of its own", "setup", "standalone.xlsm")
    excel.references = ["VBA", "xlwings"]
    refused("set-up of its own", "setup", "campaign.xlsx")


def test_downloaded_macros_are_not_unblocked_by_the_copy(excel):
    save_with_modules(campaign(), "download.xlsm", [GM_MACRO])
    Path("download.xlsm:Zone.Identifier").write_text("[ZoneTransfer]\nZoneId=3")
    refused('tick "Unblock"', "setup", "download.xlsm")


@pytest.mark.parametrize(
    ("state", "value", "fix"),
    [
        ("trusts_programs", False, 'tick "Trust access to the VBA project object model"'),
        ("protection", 1, 'untick "Lock project for viewing"'),
        ("Path", r"C:\Program Files\WindowsApps\Microsoft.Office.Desktop\Office16", "Microsoft Store"),
        ("failure", "#NAME?", "Macros are off"),
        ("failure", "Object required", "missing or out of date"),
        ("failure", "Could not activate Python COM server, hr = -2147221164", "could not reach Python"),
        ("failure", "Automation error", "could not import"),
        ("failure", "Objekt erforderlich", "The cell showed: Objekt erforderlich"),
    ],
)
@pytest.mark.parametrize("command", [["setup", "campaign.xlsx"], ["check"]])
def test_a_failure_gives_its_fix_and_leaves_no_file_or_excel(excel, command, state, value, fix):
    setattr(excel, state, value)
    refused(fix, *command)
    assert not excel.running


def test_a_python_that_excel_cannot_start_is_found_first(excel, monkeypatch, tmp_path):
    next(tmp_path.glob("venv/xlwings64*")).unlink()
    monkeypatch.setattr(sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python")
    refused(r"(?s)Python is from the Microsoft Store.*xlwings64.*is not beside", "check")
    assert not excel.events_at_opening


def test_without_excel_it_says_what_to_use_instead(excel, windows, monkeypatch):
    def not_installed(_):
        raise ComError("Invalid class string")

    monkeypatch.setattr(windows.xlwings._xlwindows, "DispatchEx", not_installed)
    refused(r"Invalid class string.*libreoffice install", "setup", "campaign.xlsx")


def test_a_workbook_that_lands_in_our_excel_is_shown_not_closed(excel):
    theirs = SimpleNamespace(Name="taxes.xlsx")
    excel.Workbooks.items.append(theirs)
    run("setup", "campaign.xlsx")
    assert excel.Workbooks.items == [theirs]
    assert (excel.running, excel.Visible, excel.DisplayAlerts) == (True, True, True)
    excel.terminate.assert_not_called()


def test_an_excel_that_hangs_is_ended(excel, monkeypatch):
    ended = threading.Event()

    def wait_on_a_dialogue(*_, **__):
        assert ended.wait(60)
        raise ComError("The RPC server is unavailable.")

    excel.terminate.side_effect = lambda *_: ended.set()
    monkeypatch.setattr(import_module("dicexl.hosts.excel.hidden_excel"), "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(Workbook, "SaveAs", wait_on_a_dialogue)
    refused("answer any question", "setup", "campaign.xlsx")


def test_check_passes_when_every_function_agrees(excel):
    run("setup", "campaign.xlsx")
    assert "same values" in run("check", "campaign-live.xlsm")
    assert not excel.running


def test_check_names_each_function_that_disagrees(excel):
    excel.failure = 7.0
    refused(r"=CASUALTIES\(78,25,20\) gave 7(\.0)? where dicexl gives 4", "check")


@pytest.mark.parametrize(
    ("cell", "value", "fix"),
    [
        ("B1", r"C:\Old\python.exe", "another Python"),
        ("B4", "0.1", "another version"),
        ("B2", "x", "not set up"),
    ],
)
def test_check_finds_a_set_up_that_is_out_of_date(excel, cell, value, fix):
    run("setup", "campaign.xlsx")
    edit_live_copy(lambda workbook: workbook["xlwings.conf"].__setitem__(cell, value))
    refused(fix, "check", "campaign-live.xlsm")


def test_check_finds_what_keeps_a_formula_from_our_function(excel):
    workbook = campaign()
    workbook.defined_names["Siege"] = DefinedName("Siege", attr_text="Sheet!$A$1")
    workbook.active["A2"] = '="Charge!Roll(d6)"'
    workbook.active["A3"] = '=1+[1]!COLLAPSE("8d6",12)'
    workbook.save("old.xlsx")
    refused(r'(?s)not set up.*"Siege" hides.*\nSheet!A3: this calls COLLAPSE in another', "check", "old.xlsx")
