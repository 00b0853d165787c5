import pytest

from mishu.company.files import StorageError
from mishu.doctor.check import Installation
from mishu.doctor.services import storage
from mishu.files.settings import StorageSettings
from mishu.home import open_storage
from mishu.settings import Settings

KEYS = {"bucket": "files", "region": "here", "access_key": "a", "secret_key": "b"}


@pytest.mark.parametrize(
    ("host", "addressing", "address"),
    [
        ("oss-cn-hangzhou.aliyuncs.com", "auto", "files.oss-cn-hangzhou.aliyuncs.com/a"),
        ("cos.ap-guangzhou.myqcloud.com", "auto", "files.cos.ap-guangzhou.myqcloud.com/a"),
        ("cos.ap-guangzhou.myqcloud.com", "path", "cos.ap-guangzhou.myqcloud.com/files/a"),
        ("s3.example.com", "auto", "s3.example.com/files/a"),
        ("s3.example.com", "virtual", "files.s3.example.com/a"),
    ],
)
def test_the_bucket_is_named_where_the_service_wants_it(tmp_path, host, addressing, address):
    client = open_storage(tmp_path, StorageSettings(url=f"https://{host}", addressing=addressing, **KEYS))._client
    # Signing an address makes no call.
    signed = client.generate_presigned_url("get_object", {"Bucket": "files", "Key": "a"})
    assert signed.partition("?")[0] == f"https://{address}"


def test_the_doctor_lists_the_bucket_and_names_the_remedy(tmp_path, fake):
    site = Installation(tmp_path, lambda: Settings(storage=KEYS | {"url": fake.url}))
    fake.answers["/files"] = b"<ListBucketResult></ListBucketResult>"
    assert [each.text for each in storage(site)] == ["The bucket files can be listed"]
    fake.answers["/files"] = (403, b"<Error><Code>SecondLevelDomainForbidden</Code></Error>", {})
    with pytest.raises(StorageError, match='addressing = "virtual"'):
        list(storage(site))
