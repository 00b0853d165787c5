from support.dialogue import _shared, company, say, talk
