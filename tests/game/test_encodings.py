import pytest

from sirtommy_widget._core.files import decode

RUSSIAN = ["Ян Ли", "Ева", "Илья", "Аня К.", "Артём Фёдоров", "СЕРГЕЙ ПОПОВ"]
WESTERN = ["René", "José Núñez", "Søren Ågård", "Éva Tóth", "Jürgen Weiß", "Zoë"]
CLASSMATES = "".join(f"Bo Smith,s{number}@school.org\n" for number in range(300))


@pytest.mark.parametrize(
    ("names", "code_page"), [(RUSSIAN, "cp1251"), (WESTERN, "cp1252")], ids=["ru", "western"]
)
@pytest.mark.parametrize(
    "file", ["{}", "Name,Email\n{},a@school.org\n", CLASSMATES + "{}"], ids=len
)
def test_one_name_is_enough_to_tell_a_files_encoding(names, code_page, file):
    for text in map(file.format, names):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", code_page):
            assert decode(text.encode(encoding)).text == text, encoding
        assert decode(text.encode(code_page)).encoding == code_page
