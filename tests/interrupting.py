import signal
import sys
import threading


def press_ctrl_c():
    """From any thread."""
    if sys.platform == "win32":  # there, Ctrl+C always arrives on another thread
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
