"""Exports, as the bot sends them and as someone might tamper with them."""

import hashlib
import io
import json
from zipfile import ZipFile


async def exported(person):
    said = await person("gm export")
    assert said.refusal
    return await said.attachments[0].read()


def document_of(data):
    return json.loads(ZipFile(io.BytesIO(data)).read("party.json") if data.startswith(b"PK") else data)


def checksum(document):
    head = {name: value for name, value in document.items() if name not in {"checksum", "log"}}
    texts = (
        json.dumps(each, ensure_ascii=False, sort_keys=True, separators=(",", ":")) for each in (head, *document["log"])
    )
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def forged(data, change):
    """Edited by someone who also mends the checksum."""
    document = document_of(data)
    change(document)
    return json.dumps({**document, "checksum": checksum(document)}).encode()


def with_long_log(data, entries):
    def lengthen(document):
        last = document["log"][-1]
        document["log"] = [{**last, "number": n, "told_number": n, "at": n * n} for n in range(1, entries + 1)]

    return forged(data, lengthen)
