"""The shape of personal names. All text here is folded."""

import re

from mishu.language.folding import HAN

_COMPOUND_SURNAMES = "欧阳|司马|司徒|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|令狐|夏侯|端木|长孙|宇文|张简|范姜"
_COMMON_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖萧田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆"
    "范汪廖石金韦贾夏傅方邹熊白孟秦邱侯江尹薛闫阎雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖洪庄游詹施颜柯"
    "翁温纪简蓝涂童连古倪俞章葛殷柳阮"
)
SURNAME = f"{_COMPOUND_SURNAMES}|[{_COMMON_SURNAMES}]"
# This pattern has the shape of a Chinese name, for telling an unknown person from other words.
LIKELY_NAME = rf"(?:{SURNAME})[^\W\x00-\x7f]{{1,2}}?|[小老阿][^\W\x00-\x7f]"

_CHINESE_NAME = re.compile(f"({_COMPOUND_SURNAMES}|[{HAN}])([{HAN}]+)")
_CHINESE_RUN = re.compile("[^\x00-\x7f，。、]+")
_LATIN_WORD = re.compile(r"[a-z0-9\u00df-\u024f]+(?:[-_.][a-z0-9]+)*")
_LONGEST_CHINESE_NAME = 6
_MOST_WORDS_IN_A_NAME = 3


def split_name(name: str) -> tuple[str, str]:
    """Split a name into surname and given name. A one-word Latin name has no surname."""
    if chinese := _CHINESE_NAME.fullmatch(name):
        return chinese[1], chinese[2]
    words = name.split()
    return (words[-1], words[0]) if len(words) > 1 else ("", name)


def possible_names(text: str) -> list[tuple[int, int]]:
    """List every span that could be a name or an id, so that the directory is asked once and never scanned."""
    spans = [
        (start, end)
        for first, last in map(re.Match.span, _CHINESE_RUN.finditer(text))
        for start in range(first, last - 1)
        for end in range(start + 2, min(start + _LONGEST_CHINESE_NAME, last) + 1)
    ]
    words = list(map(re.Match.span, _LATIN_WORD.finditer(text)))
    for at, (start, _) in enumerate(words):
        spans += [(start, end) for _, end in words[at : at + _MOST_WORDS_IN_A_NAME]]
    return spans
