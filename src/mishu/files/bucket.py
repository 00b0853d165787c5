"""Storage in a bucket of S3, or of a server that speaks its protocol."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from mishu.company.files import STORAGE_FOLDERS, StorageError
from mishu.files.folder import Folder
from mishu.files.settings import StorageSettings

_COPY_SECONDS = 3600
_NEEDS_VIRTUAL = ("SecondLevelDomainForbidden", "PathStyleDomainForbidden")
_CONFIG = Config(
    connect_timeout=5,
    read_timeout=30,
    retries={"mode": "standard", "total_max_attempts": 2},
    # Many compatible servers refuse the newer checksums that boto3 would add.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


class Bucket:
    def __init__(self, settings: StorageSettings, earlier: Folder, copies: Folder) -> None:
        """Connect to the bucket.

        `earlier` holds what was stored before there was one, and `copies` caches what is read.
        """
        self._bucket = settings.bucket or ""
        self._prefix = f"{settings.prefix.strip('/')}/".lstrip("/")
        self._earlier, self._copies = earlier, copies
        style = settings.addressing_style
        with self._explained():
            self._client = boto3.Session().client(
                "s3",
                endpoint_url=settings.url,
                region_name=settings.region,
                aws_access_key_id=settings.access_key,
                aws_secret_access_key=settings.secret_key.get_secret_value() or None,
                config=_CONFIG.merge(Config(s3={"addressing_style": style})) if style else _CONFIG,
            )
        self._drop_old_copies()

    def put(self, name: str, content: IO[bytes]) -> None:
        with self._explained():
            self._client.upload_fileobj(content, self._bucket, self._prefix + name)

    def path(self, name: str) -> Path:
        if self._earlier.has(name):
            return self._earlier.path(name)
        with suppress(FileNotFoundError):
            os.utime(self._copies.path(name))
        self._drop_old_copies()
        if not self._copies.has(name):
            with self._explained(), suppress(self._client.exceptions.NoSuchKey):
                found = self._client.get_object(Bucket=self._bucket, Key=self._prefix + name)
                with closing(found["Body"]) as body:
                    self._copies.put(name, cast(IO[bytes], body))
        return self._copies.path(name)

    def has(self, name: str) -> bool:
        return name in self._listed(name)

    def remove(self, name: str) -> None:
        with self._explained():
            self._client.delete_object(Bucket=self._bucket, Key=self._prefix + name)
        self._copies.remove(name)
        self._earlier.remove(name)

    def names(self) -> list[str]:
        listed = [name for area in STORAGE_FOLDERS for name in self._listed(f"{area}/") if not name.endswith("/")]
        return sorted({*listed, *self._earlier.names()})

    def _listed(self, start: str) -> list[str]:
        paginator = self._client.get_paginator("list_objects_v2")
        with self._explained():
            pages = paginator.paginate(Bucket=self._bucket, Prefix=self._prefix + start, Delimiter="/")
            return [item["Key"].removeprefix(self._prefix) for page in pages for item in page.get("Contents", [])]

    def _drop_old_copies(self) -> None:
        for name in self._copies.names():
            with suppress(FileNotFoundError):  # Another process may have removed it.
                if self._copies.path(name).stat().st_mtime < time.time() - _COPY_SECONDS:
                    self._copies.remove(name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError, ValueError) as error:
            fix = ' Set storage.addressing = "virtual".' if any(code in str(error) for code in _NEEDS_VIRTUAL) else ""
            raise StorageError(f"The bucket {self._bucket} failed: {error}{fix}") from error
