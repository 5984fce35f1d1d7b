from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, draw


def test_choosing_a_language_keeps_the_page_and_is_remembered(open_page):
    page = open_page("/learn/analysis", PHONE, locale="es-MX")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    draw(page, 0, 1)
    page.wait_for_url("**/analysis?*AB*")
    page.evaluate("location.hash = 'main'")
    address = page.url

    page.locator("[data-opens=menu]").tap()
    page.locator("#menu summary").tap()
    assert_accessible(page)
    page.get_by_role("button", name="Deutsch").tap()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#moves [translate=no]")).to_have_text(["AB"])
    assert page.url == address

    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "de")
