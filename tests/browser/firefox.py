"""Playwright cannot drive a stock Firefox, so this goes through Selenium."""

import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait


class Browser:
    """Any browser that Selenium drives."""

    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads
        self._wait = WebDriverWait(driver, 120, poll_frequency=0.1)

    def open(self, address):
        self.driver.get(address)

    def until(self, script, *arguments):
        return self._wait.until(
            lambda _: self.driver.execute_script(f"return {script}", *arguments)
        )

    def find(self, selector):
        found = self.until("document.querySelector(arguments[0])", selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def type(self, selector, text):
        self.find(selector).send_keys(text.replace("\n", webdriver.Keys.ENTER))

    def value(self, selector):
        return self.find(selector).get_property("value")

    def downloaded(self, pattern):
        def whole(_):
            return next((f for f in self._downloads.glob(pattern) if f.stat().st_size), None)

        return self._wait.until(whole)


@contextmanager
def phone_sized_firefox(language, downloads):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    options.enable_bidi = True  # a window cannot be made as narrow as a phone
    options.set_preference("intl.accept_languages", language)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        size = {"width": 360, "height": 740}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield Browser(driver, downloads)
