"""The notices sent when an update is delayed or refused: models loading, too fast, no access, repeated failure."""

WARMING_UP = "消息收到了。我正在下载和加载模型（第一次要几分钟），准备好后会按顺序回复你。"
TOO_FAST = "发得太快了，这一分钟里多出来的消息我没有处理。歇一下再发吧。"
TAPPING_TOO_FAST = "按得太快了，这一下没有处理。歇一下再按吧。"
INVITATION_SPENT = "这个邀请链接已经用过或过期了，请向管理员再要一个。"
SET_ASIDE = "抱歉，你刚才那条消息我试了三次都没处理成功，先跳过了。可以换个说法再发一次。"
CANNOT_CHECK_ACCESS = "暂时没法确认你的使用权限，这条消息没有处理。请稍后再发一次。"


def not_allowed(user_id: int) -> str:
    return f"这是私人机器人，请向管理员要邀请链接（你的 ID：{user_id}）。已经在它的学习群里的话，先在群里发 /join。"
