"""Registers as schools keep them."""

import pytest

from game.common.refusal import Refusal
from game.groups.names import names_in
from game.groups.register.reading import read_register

THREE = ["Ada Lovelace", "Bo Chen", "Zoë O’Neill"]
TABLE = "1,Lovelace,Ada,F,2014-12-10\n2,Chen,Bo,M,2015-01-02\n3,O’Neill,Zoë,F,2015-03-04\n"
HEADER = "No,Surname,First name,Gender,Date of birth\n"


def read(text):
    return names_in(read_register(text))


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nBo Chen\nZoë O’Neill",
        "\ufeffAda Lovelace\r\n\r\n  Bo\u00a0Chen \r\nZoe\u0308 O’Neill\r\n\r\n",
        "Ada Lovelace\rBo Chen\rZoë O’Neill",
        "Ada Lovelace, Bo Chen, Zoë O’Neill",
        "Ada Lovelace; Bo Chen; Zoë O’Neill;",
        "Ada Lovelace,\nBo Chen,\nZoë O’Neill",
        "Ada Lovelace, Bo Chen,\nZoë O’Neill",
        "Ada Lovelace <ada@example.org>; Bo Chen <bo@example.org>; Zoë O’Neill <z@example.org>",
        "1. Ada Lovelace\n2) Bo Chen\n3 Zoë O’Neill",
        "Maths with Ms Noether\n1. Ada Lovelace\n2. Bo Chen\n3. Zoë O’Neill",
        "• Ada Lovelace\n- Bo Chen\n* Zoë O’Neill",
        "Class 7B\nAda Lovelace\nBo Chen\nZoë O’Neill\nTotal: 3",
        "Riverside School\n\nName\nAda Lovelace\nBo Chen\nName\nZoë O’Neill",
        "Ada Lovelace <ada@example.org>\nBo Chen (bo@example.org)\nZoë O’Neill",
        "Ada\tLovelace\nBo\tChen\nZoë\tO’Neill",
        "1,Ada,Lovelace,F,7B\n2,Bo,Chen,M,7B\n3,Zoë,O’Neill,F,7B",
        "Ada Lovelace, 7B\nBo Chen, 7B\nZoë O’Neill, 7B",
        "Ada Lovelace,ada@example.org\nBo Chen,bo@example.org\nZoë O’Neill,z@example.org",
        HEADER + TABLE,
        HEADER + TABLE.replace("Ada,F", "Ada,"),
        "Form,Name,Born\n7B,Ada Lovelace,\n7B,Bo Chen,2015\n7B,Zoë O’Neill,2015",
        "Name,Born,Sex\nAda Lovelace,2014,\nBo Chen,2015,M\nZoë O’Neill,2015,F",
        "Pupils,,,,\nAutumn term 2026,,,,\n,,,,\n" + HEADER + TABLE + ",,,,\nTotal,3,,,\n",
        "sep=;\n" + (HEADER + TABLE).replace(",", ";"),
        "Nr.;Name;Vorname;Geschlecht;Geburtsdatum\n" + TABLE.replace(",", ";"),
        "N°;NOM;Prénom;Sexe;Né le\n" + TABLE.replace(",", ";"),
        "Nº,Apellidos,Nombre,Sexo,Fecha\n" + TABLE,
        "Nro,Sukunimi,Etunimi\n1,Ada,Lovelace\n2,Bo,Chen\n3,Zoë,O’Neill",
        "| Pupil’s name | Parent name |\n|---|---|\n| Ada Lovelace | Anne B |\n"
        "| Bo Chen | Li C |\n| Zoë O’Neill | Sean O |",
        'Student ID,Student Name,Notes\n7,Ada Lovelace,"late,\noften"\n8,Bo Chen,\n9,Zoë O’Neill,',
        "Name,Surname\nAda Lovelace,Lovelace\nBo Chen,Chen\nZoë O’Neill,O’Neill",
    ],
)
def test_every_way_of_writing_it_gives_the_same_names(text):
    assert read(text) == THREE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("七年级二班名单\n序号，姓名，性别\n1，王芳，女\n2，李明，男", ["王芳", "李明"]),
        ("姓,名\n王,芳\n李,明", ["王芳", "李明"]),
        ("王芳、李明、张伟", ["王芳", "李明", "张伟"]),
        ("الرقم؛اسم الطالب\n١؛\u200fليلى حسن\n٢؛عمر خالد", ["ليلى حسن", "عمر خالد"]),
        ("١. ليلى\n٢. عمر", ["ليلى", "عمر"]),
        ("№;Фамилия;Имя\n1;Иванова;Анна", ["Анна Иванова"]),
        ("Lovelace, Ada\nChen, Bo", ["Lovelace, Ada", "Chen, Bo"]),
        ('Name,Form\n"Lovelace, Ada",7B\n"Chen, Bo",7B', ["Lovelace, Ada", "Chen, Bo"]),
        ("Sam Lee\nsam lee\nSam Lee", ["Sam Lee", "sam lee (2)", "Sam Lee (3)"]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("Page Turner\nSam 2\nDick Class\nAl", ["Page Turner", "Sam 2", "Dick Class", "Al"]),
        (
            "First name,Last name\nAda,Lovelace\nSukarno,\n,Chen",
            ["Ada Lovelace", "Sukarno", "Chen"],
        ),
        ('"Ada\nBo\nCy', ["Ada", "Bo", "Cy"]),
        ("Ada\nSam 7B\nGroup 2\nCy\nDi", ["Ada", "Sam 7B", "Cy", "Di"]),
        ("Ada", ["Ada"]),
        ("Name\n", []),
        ("", []),
    ],
)
def test_names_are_kept_as_they_are_written(text, names):
    assert read(text) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada Lovelace,Anne Byron\nBo Chen,Li Chen", "which column"),
        ("Ada,King,Lovelace\nBo,Li,Chen", "which column"),
        ("Name\nZo\ufffd", "CSV UTF-8"),
        ("PK\x03\x04\x00\x00", "CSV UTF-8"),
        ("Ada\n\n" + "x" * 41, "Line 3"),
        ("Ada\nAdmin", "reserved"),
        ("Ada\n" * 1001, "too large"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert cause in refused.value.message


def test_the_teacher_can_choose_the_columns_and_sees_what_is_left_out():
    reading = read_register("Class 7B\nAda Lovelace,Anne Byron\nBo Chen,Li Chen\nCy Wu,Al Wu", [1])
    assert [line.name for line in reading.lines] == ["Anne Byron", "Li Chen", "Al Wu"]
    assert reading.left_out == ["Class 7B"]
