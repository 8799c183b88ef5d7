"""Puts messages and rules into the form in which they go to the browser."""

from .._base.words import Message
from .._rules.rules import Rules
from . import protocol


def message_data(message: Message) -> protocol.Message:
    params = {name: _param(value) for name, value in message.params.items()}
    return {"key": message.key, "params": params}


def rules_data(rules: Rules) -> protocol.Rules:
    return {"piles": rules.piles, "ranks": rules.ranks, "suits": rules.suits}


def _param(value: object) -> protocol.Param:
    if isinstance(value, list | tuple):
        return [_param(item) for item in value]
    if isinstance(value, Message):
        return message_data(value)
    return value if isinstance(value, int) else str(value)
