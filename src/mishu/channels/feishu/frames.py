"""The protobuf frames of Feishu's long connection. A field that is not declared here is kept as it came."""

from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from google.protobuf.message import DecodeError

CONTROL, DATA = 0, 1

_SCHEMA = """
name: "frames.proto"
message_type {
  name: "Header"
  field { number: 1 name: "key" type: TYPE_STRING }
  field { number: 2 name: "value" type: TYPE_STRING }
}
message_type {
  name: "Frame"
  field { number: 1 name: "sequence" type: TYPE_UINT64 }
  field { number: 2 name: "log" type: TYPE_UINT64 }
  field { number: 3 name: "service" type: TYPE_INT32 }
  field { number: 4 name: "method" type: TYPE_INT32 }
  field { number: 5 name: "headers" type: TYPE_MESSAGE type_name: "Header" label: LABEL_REPEATED }
  field { number: 8 name: "payload" type: TYPE_BYTES }
}
"""
_POOL = descriptor_pool.DescriptorPool()
_POOL.Add(text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto()))
_Frame = message_factory.GetMessageClass(_POOL.FindMessageTypeByName("Frame"))


def read_frame(data: str | bytes) -> Any:
    try:
        return _Frame.FromString(data)
    except (DecodeError, TypeError) as error:
        raise ValueError("It is no frame") from error


def ping_frame(service: int) -> bytes:
    ping = _Frame(sequence=0, log=0, service=service, method=CONTROL, headers=[{"key": "type", "value": "ping"}])
    return bytes(ping.SerializeToString())
