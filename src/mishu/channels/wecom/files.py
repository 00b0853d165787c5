"""Downloads and decrypts the files that people send, and uploads Mishu's own."""

from base64 import b64decode, b64encode
from email.message import EmailMessage
from hashlib import md5
from pathlib import Path
from urllib.parse import unquote

from cryptography.hazmat.primitives import ciphers, padding

from mishu.channels.messaging.files import download
from mishu.channels.messaging.platform import PermanentPlatformError
from mishu.channels.wecom.connection import WeComSocket
from mishu.channels.wecom.parser import EncryptedFile
from mishu.dialogue.cards import Download

_CHUNK_BYTES = 512 * 1024
# WeCom pads to twice the size of an AES block.
_PADDED_BYTES = 32


def fetch_file(file: EncryptedFile, target: Path, most_bytes: int) -> str | None:
    """Save the file's plain content, and return its name."""
    headers = EmailMessage()
    response = download(file.url, target, most_bytes + _PADDED_BYTES)
    headers["content-disposition"] = response.headers.get("content-disposition", "attachment")
    if file.aeskey:
        try:
            target.write_bytes(_decrypted(target.read_bytes(), b64decode(file.aeskey + "==")))
        except ValueError:
            raise PermanentPlatformError("The file does not fit its key") from None
    return unquote(headers.get_filename("")) or None


def _decrypted(content: bytes, key: bytes) -> bytes:
    cipher = ciphers.Cipher(ciphers.algorithms.AES256(key), ciphers.modes.CBC(key[:16])).decryptor()
    unpadder = padding.PKCS7(8 * _PADDED_BYTES).unpadder()
    return unpadder.update(cipher.update(content) + cipher.finalize()) + unpadder.finalize()


def upload_file(socket: WeComSocket, file: Download) -> str:
    """Upload the file, and return its media id."""
    content = file.content
    starts = range(0, len(content), _CHUNK_BYTES)
    about = {"type": "file", "filename": file.name, "total_size": len(content), "total_chunks": len(starts)}
    digest = md5(content, usedforsecurity=False).hexdigest()
    upload = {"upload_id": socket.call("aibot_upload_media_init", about | {"md5": digest})["upload_id"]}
    for number, start in enumerate(starts):
        chunk = b64encode(content[start : start + _CHUNK_BYTES]).decode()
        socket.call("aibot_upload_media_chunk", upload | {"chunk_index": number, "base64_data": chunk})
    return str(socket.call("aibot_upload_media_finish", upload)["media_id"])
