import io
import zipfile

import openpyxl
import pytest

import dicexl
from dicexl.functions.catalogue import FUNCTIONS
from dicexl.scenes.known_tables import SCHEMAS
from dicexl.scenes.settings.columns import SETTING_ROWS, SETTINGS
from dicexl.workbook.templates import KINDS, write_template
from samples.build import workbooks
from tests.conftest import ROOT
from tests.sheets import sheet_records


def parts(data):
    """Without the document properties, which hold the time of saving."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps/")}


def test_the_templates_and_samples_are_current():
    stale = [name for name, data in workbooks().items() if parts((ROOT / name).read_bytes()) != parts(data)]
    assert not stale, "Run: python samples/build.py"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_each_template_fills_without_a_warning(kind, tmp_path):
    write_template(kind, tmp_path / "new.xlsx", seed="test")
    filled = openpyxl.load_workbook(dicexl.fill(tmp_path / "new.xlsx"))
    assert {"Hazard schedule", "Siege log", "Stat blocks"} & set(filled.sheetnames)


def test_each_new_workbook_has_its_own_seed(tmp_path):
    for name in ("a.xlsx", "b.xlsx"):
        write_template("stats", tmp_path / name)
    assert len({openpyxl.load_workbook(path)["Settings"]["B5"].value for path in tmp_path.iterdir()}) == 2


def test_every_column_has_its_hint_choices_and_format():
    book = openpyxl.load_workbook(ROOT / "templates/campaign.xlsx")
    for schema in SCHEMAS:
        sheet = book[schema.name]
        hints = {hint.promptTitle: hint for hint in sheet.data_validations.dataValidation}
        assert (sheet.freeze_panes, sheet.print_title_rows) == ("A5", "$4:$4")
        for column in (SETTING_ROWS if schema is SETTINGS else schema).columns:
            # Excel offers a repair for a longer hint.
            assert hints[column.name].prompt == column.help[:255]
            assert (hints[column.name].type == "list") == bool(column.choices)
    assert {book["Forces"]["H5"].number_format, book["Forces"].column_dimensions["H"].number_format} == {"@"}


def test_the_formulas_template_shows_every_function():
    book = openpyxl.load_workbook(ROOT / "templates/formulas.xlsx")
    formulas = [
        getattr(cell.value, "text", cell.value)
        for sheet in book
        for row in sheet
        for cell in row
        if cell.data_type == "f"
    ]
    assert {formula[1:].partition("(")[0] for formula in formulas} == set(FUNCTIONS)


def test_the_samples_give_the_worked_examples(tmp_path):
    [row] = sheet_records(dicexl.fill(ROOT / "samples/hazard-example.xlsx", tmp_path), "Hazard summary")
    assert [row[name] for name in ("Damage", "Stun", "HP left", "Stun left", "Out at")] == [
        113,
        395,
        107,
        45,
        "4:00",
    ]
    log = sheet_records(dicexl.fill(ROOT / "samples/siege-example.xlsx", tmp_path), "Siege log")
    assert sum(row["Damage"] for row in log if row["Round"] <= 4) == 406
