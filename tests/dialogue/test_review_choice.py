import pytest

from mishu.dialogue.fallback_replies import WORDS
from mishu.dialogue.slash import Slash, read_slash
from mishu.language.locale import LOCALES


@pytest.mark.parametrize("locale", LOCALES)
def test_the_button_of_an_agents_request_opens_it_in_every_language(locale):
    assert read_slash(WORDS[locale]("choice-review")) == Slash("review")
