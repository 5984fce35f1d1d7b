"""The words by which a register's header, titles and totals are known, in many languages."""

from typing import Literal

import regex

from game.names.keys import caseless, unaccented

Role = Literal["given", "family", "name", "other"]
"""`name` is a whole name alone, a family name beside `Vorname`, a given one beside `Apellido`."""


def words_in(text: str) -> list[str]:
    return regex.findall(r"[\p{L}\p{M}]+", unaccented(caseless(text)))


def _words(text: str) -> frozenset[str]:
    return frozenset(words_in(text))


_PUPIL = _words(
    """pupil pupils student students learner learners child children alumno alumna alumnos alumnado
    estudiante estudiantes élève élèves Schüler Schülerin Schülerinnen Schülers Schueler aluno aluna
    alunos estudante alunno studente leerling uczeń öğrenci ученик ученика учащийся 学生 學生 生徒
    학생 الطالب الطالبة الطلاب التلميذ التلميذة"""
)
_FILLERS = _words("s a as in innen l d de del do da des der of the legal preferred primer")
_HEADINGS: dict[Role, frozenset[str]] = {
    "given": _words(
        """first firstname firstnames forename forenames given givenname givennames christianname
        prénom prénoms Vorname Vornamen Rufname primeironome voornaam imię adı имя ім'я όνομα 名
        الاسمالأول"""
    ),
    "family": _words(
        """last lastname lastnames surname surnames family familyname apellido apellidos
        apellidopaterno nomfamille Nachname Familienname sobrenome cognome achternaam nazwisko soyad
        soyadı фамилия прізвище επώνυμο 姓 성 اللقب النسب العائلة اسمالعائلة الاسمالأخير"""
    ),
    "name": _words(
        """name names fullname displayname namesurname studentname pupilname nombre nombres
        nombrecompleto nombreyapellidos apellidosynombre apellidosnombre nom noms nomcomplet
        nomprénom nometprénom Namen nameVorname Schülername nome nomes nomecompleto naam
        imięinazwisko adısoyadı adsoyad фио 姓名 名字 学生姓名 學生姓名 氏名 名前 이름 성명
        الاسم اسم الأسماء أسماء الاسمالكامل الاسمواللقب نام שם नाम"""
    ),
    "other": _words(
        """no nr n nº num number id email mail class form year gender sex dob datebirth notes
        Klasse Geschlecht Geburtsdatum classe sexe clase curso sexo turma 序号 学号 性别 班级
        الرقم الصف الجنس"""
    ),
}
_TITLE = _PUPIL | _words(
    """class classes register roster roll list year grade form group teacher term school boys girls
    total count page exported printed generated source Klasse Klassenliste Liste Schule Schuljahr
    Lehrer Lehrerin Gesamt Summe Anzahl classe effectif professeur clase lista curso grupo profesor
    profesora turma professor professora класс список итого الصف الفصل قائمة المجموع"""
)
_TITLE_MARKS = regex.compile(
    r"^#|[:：]|\d{4}|\b\d{1,2}\p{L}\b"
    r"|名单|名册|年级|\d班|班$|[合总]计"
)
_SEXES = _words(
    """m f w d h x male female boy girl männlich weiblich masculin féminin masculino femenino
    feminino hombre mujer 男 女 ذكر أنثى yes no y n true false present absent"""
)


def role_of(cell: str) -> Role | None:
    """What a column holds, if this is its heading. "Pupil 7" is somebody's name."""
    words = [word for word in words_in(cell) if word not in _FILLERS]
    rest = "".join(word for word in words if word not in _PUPIL)
    if words and not rest:
        return None if regex.search(r"\d", cell) else "name"
    return next((role for role, headings in _HEADINGS.items() if rest in headings), None)


def reads_as_title(text: str) -> bool:
    """Such as "7B" or "Autumn 2026", which only at a list's ends are sure not to be pupils."""
    return bool(_TITLE_MARKS.search(text)) or opens_as_title(text)


def opens_as_title(text: str) -> bool:
    """Such as "Group 2" or "Boys". Only the first word counts, as Page is a surname."""
    words = words_in(text)
    has_title_word = bool(words) and words[0] in _TITLE
    is_phrase = len(_TITLE.intersection(words)) > 1 or bool(regex.search(r"\d", text))
    return text.endswith(":") or (has_title_word and (is_phrase or len(words) == 1))


def is_tick_or_sex(cell: str) -> bool:
    return "".join(words_in(cell)) in _SEXES
