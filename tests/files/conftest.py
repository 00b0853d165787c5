from support.remote import fake, open_fake
from support.stored import _made, find_everything, original, saved, small
