"""Whether an optional library can be used."""

from importlib import import_module


def can_import(module: str) -> bool:
    """One that is installed may still fail, in any way, as Numba does beside too new a NumPy."""
    try:
        import_module(module)
    except Exception:
        return False
    return True
