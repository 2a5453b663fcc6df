"""Words as the lip shapes that they pass through. Sounds that look alike share a letter.

P: p b m    F: f v    T: th    S: t d n s z l    C: ch j sh    K: k g ng    R: r
W: w oo     O: oh aw  A: ah    E: eh er          I: ee y
"""

from itertools import groupby

VISEMES = "PFTSCKRWOAEI"

_MIRACL = """
    begin:PIKIS choose:CWS connection:KESEKCS navigation:SAFIKECS next:SEKS previous:PRIFIES
    start:SAS stop:SAP hello:ESO web:WEP excuse:IKSKWS me:PI i:AI am:AP sorry:SORI thank:TAK
    you:IW good:KWS bye:PAI love:SAF this:TIS game:KEP nice:SAS to:SW meet:PIS are:A
    welcome:WESKEP how:AW have:AF time:SAP
"""
_GRID = """
    bin:PIS lay:SEI place:PSES set:SES blue:PSW green:KRIS red:RES white:WAS at:AS by:PAI in:IS
    with:WIT again:EKES now:SAW please:PSIS soon:SWS zero:SIRO one:WAS two:SW three:TRI four:FO
    five:FAF six:SIKS seven:SEFS eight:ES nine:SAS
"""
_LETTERS = """
    a:EI b:PI c:SI d:SI e:I f:EF g:CI h:EC j:CEI k:KEI l:ES m:EP n:ES o:O p:PI q:KW r:A s:ES
    t:SI u:IW v:FI w:SAPSW x:EKS y:WAI z:SES
"""
_SHAPES = dict(entry.split(":") for entry in f"{_MIRACL} {_GRID} {_LETTERS}".split())


def visemes(text: str) -> list[int]:
    """Numbered from 1, since 0 is CTC's blank. Empty if any word is not in the table."""
    words = text.lower().split()
    if not all(word in _SHAPES for word in words):
        return []
    shapes = "".join(_SHAPES[word] for word in words)
    return [VISEMES.index(shape) + 1 for shape, _ in groupby(shapes)]
