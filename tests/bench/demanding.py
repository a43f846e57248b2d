"""The parts of a visit that have the most to build: long cards, new languages, the staff screen."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from bench.busy_visit import press, wait_until_won
from bench.exhibits import kept, photograph
from bench.visitor import BUNDLED, CORNER, Kiosk

PIN = "0420"
GAMES = ["kelp-forest", "rock-pool", "who-is-who", "otter-run", "harbour", "puffins", "strandline",
         "sketchbook", "tides", "twins", "shore-quiz"]
STORIES = ["kelp-forest/seal", "kelp-forest/crab", "harbour"]
JAPANESE = (
    "ハイイロアザラシは、ひげで魚の動きを感じ取ります。子どもは白い毛に包まれて生まれ、三週間ほど母乳で育ちます。"
    "岩の多い海岸では、潮が引くたびに小さな池が残り、貝や蟹、海藻が強い日差しと波に耐えて暮らしています。"
    "昆布の森は多くの生き物に隠れ場所と食べ物を与え、冬の嵐から陸地を守る役目も果たします。"
    "漁師たちは夜明け前に港を出発し、灯台の光を頼りに沖へ向かいます。春になると海鳥が崖に集まり、巣穴で卵を温めます。"
    "研究者は毎年その数を調べ、水温の変化が環境に及ぼす影響を記録してきました。観察するときは静かに近づき、"
    "動かした石は必ず元の位置に戻してください。透明な体を持つクラゲは流れに乗って漂い、長い触手で獲物を捕らえます。"
    "タコには心臓が三つあり、血液は青く、皮膚の色や模様を一瞬で変えて敵の目を欺きます。ウニは五本の歯で岩の表面を削り、"
    "ヒトデは腕を失っても再生できます。秋には銀色の群れが湾を満たし、それを追ってイルカや鯨が姿を見せることもあります。")


def long_text(ini: str, key: str, first: int) -> str:
    """Over 200 words of the exhibit's own, from its text of number `first` on."""
    texts = re.findall(rf"^{re.escape(key)} = (.*)", ini, re.M)
    words: list[str] = []
    while len(words) <= 200:
        words += texts[first % len(texts)].split()
        first += 1
    return " ".join(words)


@kept
def long_cards(folder: Path) -> None:
    """The bundled exhibit with Japanese added, and three long stories. Two have a photo."""
    shutil.copytree(BUNDLED, folder, dirs_exist_ok=True)
    photograph((1500, 1000)).save(folder / "_photo.jpg")
    ini = bundled = (BUNDLED / "exhibit.ini").read_text().replace("en, fr, ar", "en, fr, ar, ja")
    for number, section in enumerate(STORIES):
        keys = {key: long_text(bundled, key, 15 * number) for key in ("text", "text[ar]")}
        keys["text[ja]"] = JAPANESE[25 * number:] + JAPANESE[:25 * number]
        if "/" in section:
            keys["photo"] = "_photo.jpg"
        old = re.findall(rf"^\[{section}\]\n(?:.+\n)*", ini, re.M)[0]
        ini = ini.replace(old, re.sub(r"^text.*\n", "", old, flags=re.M)
                          + "".join(f"{key} = {value}\n" for key, value in keys.items()))
    (folder / "exhibit.ini").write_text(ini)


def read_long_cards(language: str) -> Callable[[Kiosk], None]:
    """Each card in place of the other, and its pages; then all again with larger text."""
    def read(kiosk: Kiosk) -> None:
        press(kiosk, *([language] if language in kiosk.targets() else ["language", language]),
              "kelp-forest")
        for name in ["seal", "crab", "seal", "larger-text", "crab", "seal"]:
            if name != "larger-text":
                press(kiosk, *([] if name in kiosk.targets() else ["close"]), name)
                assert kiosk.named("pick")[-1]["name"] == name
            else:
                press(kiosk, "access", name, "close")
            if "next" in kiosk.targets():
                press(kiosk, "next", "next", "next")
        press(kiosk, "home")
    return read


def change_style_in_games(kiosk: Kiosk) -> None:
    for game in GAMES:
        press(kiosk, game)
        if game == "kelp-forest":
            press(kiosk, "puffin", "lobster")
        press(kiosk, "ar", "access", "larger-text", "larger-text", "close", "en", "home")


def read_a_story(kiosk: Kiosk) -> None:
    press(kiosk, "harbour", "more", "finish")
    wait_until_won(kiosk)
    press(kiosk, "next", "language", "ar", "next", "shuffle", "home")


def use_the_staff_screen(kiosk: Kiosk) -> None:
    kiosk.targets(after=f"down 0 {CORNER[0]} {CORNER[1]}\nwait 7100\nup 0\nwait 100")
    press(kiosk, *PIN, "ok", "rotate", "back", "clock", "hour-up", "back", "touch", "back", "sound",
          "back", "findings", "back", "counts", "back", "copy", "done", "power", "restart",
          "cancel")
    if "back" in kiosk.targets():
        press(kiosk, "back")
    press(kiosk, "calibrate")
    kiosk.targets(after="key back\nwait 300")
    press(kiosk, "close")
