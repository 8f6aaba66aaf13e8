import pytest

from grounded_lang_ros.errors import SettingError, SourceError
from grounded_lang_ros.sources.datasets.descriptions import read_descriptions

SAID = [("fruit/banana_1", "ripe, yellow"), ("block/cube_1", 'a 2" plátano'), ("block/cube_1", "लाल घन")]
AUTHORS = 'fruit/banana_1,ripe, yellow\nblock/cube_1,a 2" plátano\nblock/cube_1,लाल घन\n'
ROWS = 'fruit/banana_1,"ripe, yellow"\nblock/cube_1,"a 2"" plátano"\nblock/cube_1,लाल घन\n'
SEMICOLONS = 'fruit/banana_1;ripe, yellow\nblock/cube_1;"a 2"" plátano"\nblock/cube_1;लाल घन\n'
FORMS = {
    "authors": AUTHORS,
    "authors under a header": "object,text\n" + AUTHORS,
    "authors with a comment": "# a lesson, on Monday\n\n" + AUTHORS,
    "authors through a spreadsheet": 'fruit/banana_1,ripe, yellow\nblock/cube_1,"a 2"" plátano",\nblock/cube_1,लाल घन,',
    "no header": ROWS,
    "semicolons with no header": SEMICOLONS,
    "header": "object,text\n" + ROWS,
    "BOM and CRLF": "\ufeffobject,text\r\n" + ROWS.replace("\n", "\r\n"),
    "CR": "object,text\r" + ROWS.replace("\n", "\r"),
    "title, case and empty rows": "Our toys, 2nd try;\n;\n Object ID ;DESCRIPTION\n;\n" + SEMICOLONS + ";\n \n",
    "sep line": "sep=;\nobject;text\n" + SEMICOLONS,
    "tabs": "objeto\tdescripción\n" + SEMICOLONS.replace(";", "\t"),
    "joined files": "object,text\n" + ROWS.replace("\n", "\n\ufeffobject,text\n", 1),
    "split accents and no-break spaces": AUTHORS.replace("á", "a\u0301").replace(" ", "\xa0"),
    "undescribed object": "object,text\nblock/arch_1,\n" + ROWS,
    "other columns": ',text,id,object\n0,"ripe, yellow",7,fruit/banana_1\n1,"a 2"" plátano",8,block/cube_1\n'
    "2,लाल घन,9,block/cube_1\n",
    "class column": 'class,instance,text\nfruit,banana_1,"ripe, yellow"\nblock,cube_1,"a 2"" plátano"\n'
    "block,cube_1,लाल घन\n",
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name="descriptions.csv", language=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_descriptions(tmp_path / name, language)

    return save_and_read


@pytest.mark.parametrize("name", ["said.csv", "said.conf"])
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form, name):
    assert [(line.object_id, line.text) for line in read(FORMS[form], name)] == SAID


@pytest.mark.parametrize(
    ("name", "count"),
    [("umbc/descriptions_en", 6045), ("umbc/descriptions_es", 5104), ("umbc/descriptions_hi", 5735)],
)
def test_every_line_of_the_authors_counts(data, name, count):
    lines = read_descriptions(data / f"{name}.conf")
    assert [line.line_number for line in lines] == list(range(1, count + 1))
    assert {line.language for line in lines} == {name[-2:]}


@pytest.mark.parametrize("folder", ["umbc", "uw"])
def test_the_authors_commas_and_quotes_are_text(data, folder):
    path = data / folder / "descriptions_en.conf"
    texts = [line.partition(",")[2].split() for line in path.read_text("utf-8").rstrip("\n").split("\n")]
    assert [line.text.split() for line in read_descriptions(path)] == texts


@pytest.mark.parametrize("name", ["umbc/descriptions_en", "umbc/descriptions_es", "umbc/descriptions_hi"])
@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_the_authors_lines_are_not_taken_for_columns_under_another_name(data, read, name, suffix):
    path = data / f"{name}.conf"
    renamed = read(path.read_bytes(), f"said{suffix}")
    assert [line.text for line in renamed] == [line.text for line in read_descriptions(path)]


def test_three_columns_are_not_text_in_a_txt_file_either(read):
    with pytest.raises(SourceError, match="line 1: a cell's column has no name"):
        read("ball,red,ana\nball,round,\n", "said.txt")


def test_two_stray_quotes_do_not_swallow_the_lines_between_them(read):
    lines = read('a/a_1,"red\na/a_2,green\na/a_3,about 2"\n')
    assert [line.text for line in lines] == ['"red', "green", 'about 2"']


def test_a_cell_may_hold_a_line_break_and_lines_keep_their_numbers(read):
    lines = read('Toys\nobject,text,speaker\nball,"red,\nand round",ana\n\nball,red\nball,red\n')
    assert [(line.text, line.speaker, line.line_number) for line in lines] == [
        ("red,\nand round", "ana", 3),
        ("red", "", 6),
        ("red", "", 7),
    ]


@pytest.mark.parametrize(
    ("cell", "argument", "name", "expected"),
    [
        ("Español", "en", "descriptions_hi.csv", "es"),
        ("EN-gb", None, "descriptions.csv", "en"),
        ("", "en", "descriptions_hi.csv", "en"),
        ("", None, "descriptions_hi.csv", "hi"),
        ("", None, "Spanish (2).CSV", "es"),
        ("", None, "notas_en_casa.csv", ""),
    ],
)
def test_the_language_is_the_cells_then_the_arguments_then_the_names(read, cell, argument, name, expected):
    assert read(f"object,text,language\nball,red,{cell}\n", name, argument)[0].language == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a/a_1,red\na/a_2 green\n", "line 2: an object and its text are needed"),
        ("object,text\nball,red\n,round\n", "line 3: the text has no object"),
        ("object,comment\nball,red\n", 'line 1: the header has no column "text"'),
        ("object,text,text\nball,red,rojo\n", "line 1: two columns"),
        ("a/a_1,red\nobject,text\nz/z_1,green\n", "line 1: this description is above the header"),
        ("ball,red,ana\nball,round,luis\n", "line 1: there are over two columns and no header"),
        ("ball,red,ana\nball,round,\ncube,big,luis\n", "line 1: there are over two columns and no header"),
        ("ball,red,\nball,round,\ncube,big,luis\n", "line 3: there are over two columns and no header"),
        ("ball,red,ana\nball,round\n", "line 1: there are over two columns and no header"),
        ("ball, red, ana\nball, round\ncube, big, luis\n", "line 1: there are over two columns and no header"),
        ("ball;red;\nball;round, big;ana\n", "line 2: there are over two columns and no header"),
        ("ball\tred\t\tana\nball\tround\t\t\n", "line 1: there are over two columns and no header"),
        ("object,text\nball,red,ana\nball,round,\n", "line 2: a cell's column has no name"),
        ("object,text,speaker\nball,red, round,ana\n", "line 2: a cell's column has no name"),
        ("object,text,\nball,red,round\n", "line 2: a cell's column has no name"),
        ('object,text,speaker\nball,red,ana\nball,"round,ana\nball,big,ana\n', "line 3: a quote is not closed"),
        ('object,text,speaker\nball,"red,ana\nball,2",ana\n', "line 2: a quote is not closed"),
        ("object,text,language\nball,red,klingon\n", "line 2: the language 'klingon' is unknown"),
        ("ball,red\nball," + "very " * 40_000, "line 2: .*the limit"),
        ("ball,red\nball,plátano\n".encode("cp1252"), "line 2: this is not UTF-8"),
        ("ball,red\n".encode("utf-16"), "line 1: this is not UTF-8"),
        ("ball,red\n".encode("utf-16-le"), "line 1: this is not plain text"),
        ("", "holds no descriptions"),
        ("object,text\n", "holds no descriptions"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_file_gets_its_name_line_and_cause(read, content, message):
    with pytest.raises(SourceError, match=f"descriptions.csv,? {message}"):
        read(content)


def test_a_missing_file_a_workbook_and_an_unknown_language_are_named(read, tmp_path):
    with pytest.raises(SourceError, match=r"none\.csv cannot be read"):
        read_descriptions(tmp_path / "none.csv")
    with pytest.raises(SourceError, match="save the sheet as CSV"):
        read(b"PK", "said.xlsx")
    with pytest.raises(SettingError, match="'xx' is unknown"):
        read(AUTHORS, language="xx")
