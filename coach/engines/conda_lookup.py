"""A child process for rattler.

`SPEC INDEX_DIR` prints the address and checksum of a conda-forge package; `--extract ARCHIVE DIR` unpacks one.
"""

import asyncio
import sys

from rattler import Gateway
from rattler.package_streaming import extract


async def _print_newest(spec: str, index_dir: str) -> None:
    gateway = Gateway(cache_dir=index_dir)  # type: ignore[arg-type]
    found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    newest = max(found[0], key=lambda record: (record.version, record.build_number))
    print(newest.url, (newest.sha256 or b"").hex(), flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--extract":
        extract(sys.argv[2], sys.argv[3])  # type: ignore[arg-type]
    else:
        asyncio.run(_print_newest(sys.argv[1], sys.argv[2]))
