"""Tells what may be a student's name from what people write around a game."""

import re

_GROUP = re.compile(
    r"(?:.* )?\d{1,2}\W{0,2}[^\W\d]\W?|(?:group|class|team|form|year|группа|класс)\b.*|.* класс",
    re.IGNORECASE,
)
_COMMON = re.compile(
    r"(deal|game|record|result|round|answer|attempt|message|submission|response|assignment"
    r"|lesson|notebook|document|file|export)s?|try|task|homework|hw|my|mine|me|i|here|this|is|it"
    r"|the|and|also|another|again|next|last|first|second|third|one|two|three|done|ready|finished"
    r"|won|win|lost|loss|score|time|edited|easy|medium|hard|good|ok|okay|yes|no|hi|hello|thanks?"
    r"|subject|from|to|cc|date|sent|тема|от|кому|дата|late|опоздавшие"
    r"|you|sorry|new|text|untitled|copy|chat|whatsapp|telegram|class|group|sir|sirtommy|stmyh?"
    r"|расклад\w*|игр[аы]|парти[яи]|запис[ьи]|результат\w*|ответ\w*|попытка|задание|урок|дз"
    r"|документ|файл|мо[йяи]|я|вот|это|и|ещ[её]|тоже|(перв|втор|последн|нов)[аоыия][йяе]"
    r"|трет(ий|ья)|готов[оа]?|вс[её]|сдела[лн][ао]?|(вы|про)играла?|победа|поражение|сч[её]т"
    r"|время|ура|да|нет|ок|привет|здравствуйте|спасибо|текстовый|чат|класс|группа|сэр"
)
_PARTICLES = {
    "de",
    "la",
    "da",
    "di",
    "del",
    "dos",
    "van",
    "der",
    "von",
    "bin",
    "al",
    "оглы",
    "кызы",
}


def is_group(text: str) -> bool:
    """Such as "9B" or "Group A"."""
    return bool(_GROUP.fullmatch(text.strip()))


def is_label(text: str) -> bool:
    """Such as "Deal 2", "Done!" or "game1"."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?i)(sir|сэр)[ _-]?(tommy|томми)", "sir", text))
    common = [bool(_COMMON.fullmatch(word.casefold())) for word in words]
    if is_group(text) or text.endswith(("!", "?")) or all(common):
        return True
    return any(common) and (len(words) > 3 or not is_capitalised(text))


def is_full_name(text: str) -> bool:
    """Such as "Anna Lee"."""
    return len(text.split()) > 1 and is_capitalised(text) and not is_label(text)


def is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    return 0 < len(words) <= 4 and not any(word[0].islower() for word in words)
