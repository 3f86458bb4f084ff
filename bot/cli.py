"""The `peilian` command. Each subcommand imports what it needs, so that --help is instant."""

import argparse
import asyncio
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.threads import keep_threads_from_spinning
from domain.errors import SetupError
from domain.findings import Strictness

log = logging.getLogger(__name__)

TERMINAL_LEARNER = 1
_EXPORT_FORMATS = ("json", "csv", "anki", "obsidian", "review-log", "coach", "vocab-box", "speaking")
_NO_TOKEN = """还没有 Telegram 令牌。要在 Telegram 里用：
  1. 向 @BotFather 发 /newbot，得到令牌；
  2. 在当前目录的 .env 里写一行 PEILIAN_BOT_TOKEN=令牌，再运行一次。
现在先在终端里聊。
"""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    keep_threads_from_spinning()
    if not sys.stderr.isatty():
        os.environ.setdefault("TQDM_MININTERVAL", "10")  # or progress bars flood a log file
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(arguments)
    except SetupError as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        where = error.filename or "文件"
        print(f"读写 {where} 失败（{error.strerror}）：请检查权限和磁盘空间，或运行 peilian doctor。", file=sys.stderr)
    except Exception:
        log.exception("意外的错误")  # through the log, which leaves out secrets and learners' text
    return 1


def _run(arguments: argparse.Namespace) -> int:
    from bot.logs import configure_logging
    from bot.proxy_variables import mend_proxy_variables
    from bot.settings import ignored_settings, load_settings

    settings = load_settings()
    configure_logging(settings.log_level, settings.secrets())
    mend_proxy_variables()
    if arguments.command in (None, "doctor"):
        for warning in ignored_settings():
            print(warning, file=sys.stderr)
    if arguments.command in ("backup", "restore"):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # like Ctrl-C, so that the unfinished copy goes
    match arguments.command:
        case None if settings.bot_token:
            from bot.commands.serve import serve

            asyncio.run(serve(settings))
        case None | "chat":
            from bot.commands.chat import chat

            if arguments.command is None:
                print(_NO_TOKEN, flush=True)
            asyncio.run(chat(settings, arguments.learner))
        case "check":
            from bot.commands.check import check

            check(settings, arguments.file, Strictness(arguments.strictness), as_json=arguments.json)
        case "invite":
            from bot.commands.invite import invite

            asyncio.run(invite(settings))
        case "setup":
            from bot.commands.setup import setup

            setup(settings)
        case "doctor":
            from bot.commands.doctor import doctor

            return 0 if asyncio.run(doctor(settings)) else 1
        case "export":
            from bot.commands.export import export

            asyncio.run(export(settings, arguments.learner, arguments.format, arguments.out))
        case "import":
            from bot.commands.import_ import import_

            asyncio.run(
                import_(settings, arguments.learner, arguments.path, as_json=arguments.json, swap=arguments.swap)
            )
        case "estimate":
            from bot.commands.estimate import estimate

            estimate(settings, arguments.files, as_json=arguments.json)
        case "pronounce":
            from bot.commands.pronounce import pronounce

            pronounce(settings, arguments.listing, as_json=arguments.json)
        case "backup":
            from bot.commands.backup import backup

            asyncio.run(backup(settings, arguments.file))
        case "restore":
            from bot.commands.backup import restore

            asyncio.run(restore(settings, arguments.file))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("peilian", description="陪练：英语陪练机器人。不带子命令时运行 Telegram 机器人。")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="显示版本")
    parser.set_defaults(learner=TERMINAL_LEARNER)
    commands = parser.add_subparsers(dest="command", title="子命令")

    chat = commands.add_parser("chat", help="在终端里聊")
    chat.add_argument("--learner", type=_learner_id, default=TERMINAL_LEARNER, metavar="ID", help="学员 ID，默认 1")

    check = commands.add_parser("check", help="检查英文：一行一条消息，一行一个结果")
    profiles = [profile.value for profile in Strictness]
    check.add_argument("--strictness", choices=profiles, default=Strictness.EXAM.value, help="严格度，默认 exam")
    check.add_argument("--json", action="store_true", help="每行输出一个 JSON 对象")
    check.add_argument("file", type=Path, nargs="?", metavar="FILE", help="默认读标准输入")

    commands.add_parser("invite", help="生成一个邀请链接，能让一位学员进来")
    commands.add_parser("setup", help="现在就下载模型")
    commands.add_parser("doctor", help="检查令牌、模型接口、模型和磁盘")

    export = commands.add_parser("export", help="导出一位学员的全部数据")
    export.add_argument("--learner", type=_learner_id, required=True, metavar="ID", help="终端里的学员是 1")
    export.add_argument("--format", choices=_EXPORT_FORMATS, default="json", help="默认 json，它包含全部数据")
    export.add_argument("out", type=Path, metavar="OUT", help="输出的文件、文件夹或 .zip；- 表示标准输出")

    import_ = commands.add_parser("import", help="导入卡片和学习记录，格式自动识别")
    import_.add_argument("path", type=Path, metavar="PATH", help="文件、文件夹或 zip")
    import_.add_argument("--learner", type=_learner_id, required=True, metavar="ID", help="终端里的学员是 1")
    import_.add_argument("--swap", action="store_true", help="对调两面都是英文的卡片")
    import_.add_argument("--json", action="store_true", help="用 JSON 报告结果")

    estimate = commands.add_parser("estimate", help="估计英文写作的 CEFR 水平：一个文件一个人，一行一个结果")
    estimate.add_argument("--json", action="store_true", help="每行输出一个 JSON 对象")
    estimate.add_argument("files", type=Path, nargs="+", metavar="FILE")

    pronounce = commands.add_parser("pronounce", help="给朗读的清晰度打分：一行一个录音，一行一个结果")
    pronounce.add_argument("--json", action="store_true", help="每行输出一个 JSON 对象")
    pronounce.add_argument("listing", type=Path, metavar="LIST", help="每行是声音文件、制表符和读的那句话")

    commands.add_parser("backup", help="备份整个数据库，机器人可以照常运行").add_argument(
        "file", type=Path, metavar="FILE"
    )
    commands.add_parser("restore", help="从备份恢复，要先停掉机器人").add_argument("file", type=Path, metavar="FILE")
    return parser


def _learner_id(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError("应是 Telegram 的数字 ID")
    return int(text)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"peilian {version('peilian')}")
        parser.exit()
