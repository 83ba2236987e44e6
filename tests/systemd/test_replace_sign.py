"""The script that keeps the boot partition's sign true, with the real `cuccu sign`."""

import subprocess

import pypdfium2
import pytest
import zxingcpp

from tests.support.daemon import CUCCU, ENGLISH


@pytest.fixture
def replace_sign(systemd, boot, tmp_path):
    def run(data=tmp_path):
        files = (tmp_path / "keys.json", tmp_path / "stamp", boot / "cuccu-sign.pdf")
        settings = {"PATH": f"{CUCCU.parent}:{ENGLISH['PATH']}", "CUCCU_DATA_DIR": str(data)}
        return subprocess.run([systemd / "replace-sign", *files], env=ENGLISH | settings).returncode

    return run


def test_the_sign_gets_the_new_key_and_the_host_is_still_told_to_print(served, boot, replace_sign):
    sign, host = boot / "cuccu-sign.pdf", served.phone("host")
    sign.write_bytes(host.get("/ui/host/sign.pdf").body)
    host.post("/ui/host/keys/renew")
    assert replace_sign() == 0
    (code,) = zxingcpp.read_barcodes(pypdfium2.PdfDocument(sign)[0].render(scale=2).to_pil())
    assert code.text.endswith(f"/join/{served.keys['table']}")
    assert "sign-outdated" in host.get("/ui/host/status").text

    sign.write_text("left alone at the next boot")
    assert (replace_sign(), sign.read_text()) == (0, "left alone at the next boot")
    sign.unlink()
    assert (replace_sign(), sign.read_bytes()[:5]) == (0, b"%PDF-")


def test_a_dead_sign_is_withdrawn_even_if_no_new_one_can_be_made(boot, tmp_path, replace_sign):
    (tmp_path / "keys.json").write_text("renewed")
    (boot / "cuccu-sign.pdf").write_text("dead")
    assert replace_sign(data=tmp_path / "keys.json") != 0
    assert (list(boot.iterdir()), (tmp_path / "stamp").exists()) == ([], False)
