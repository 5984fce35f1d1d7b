"""Refreshes and compiles every catalogue, and lists what is missing or wrong."""

import argparse

from django.utils.translation import to_locale

from scripts.translations.catalogues import DOMAINS, catalogue_path, load, locales, refreshed, save
from scripts.translations.checks import problems_in
from scripts.translations.extract import extract


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.translations", description=__doc__)
    parser.add_argument("new", nargs="*", metavar="LANGUAGE", help="a language to add, such as it")
    added = map(to_locale, parser.parse_args().new)
    sources, problems = extract(), []
    for locale in sorted({*locales(), *added}):
        for domain in DOMAINS:
            path = catalogue_path(locale, domain)
            catalogue = refreshed(load(path), sources[domain])
            save(catalogue, path)
            problems += [f"{locale}/{path.name}: {each}" for each in problems_in(catalogue)]
    print("\n".join(problems) or "Every catalogue is complete.")
    return bool(problems)


raise SystemExit(main())
