import pytest

from typelens.config.load import load_config, read_yaml
from typelens.config.reference import json_schema, settings_table
from typelens.config.schema import Config
from typelens.errors import InputError
from typelens.layout import WORKFLOW


def test_the_thesis_preset_has_the_thesis_values():
    config = load_config({"preset": "thesis"})
    assert (config.glyphs.size, round(config.glyphs.margin * 224)) == (224, 5)
    assert (config.identifier.batch, config.identifier.learning_rate) == (64, 1e-5)
    assert (config.generator.alpha, config.generator.references) == (0.1, 5)
    assert (len(config.motion.durations) - 1) * config.motion.medoids == 70
    assert (config.windows.length, config.windows.hop, config.trends.k) == (30, 5, 10)
    assert config.frames.reads_per_second is None


def test_one_setting_leaves_the_rest_of_its_section_to_the_preset():
    config = load_config({"preset": "demo", "generator": {"alpha": 0.5}, "trends": None}, {"generator": {"batch": 4}})
    demo = load_config({"preset": "demo"})
    assert config.generator == demo.generator.model_copy(update={"alpha": 0.5, "batch": 4})
    assert config.trends == demo.trends
    assert load_config({"preset": "standard"}) == load_config({}) == Config()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"sede": 1}, "nearest valid key is 'seed'"),
        ({"k": 3}, "nearest valid key is 'trends.k'"),
        ({"trends": {"k": 0}}, "'trends.k' cannot be 0"),
        ({"preset": "huge"}, "'preset' cannot be 'huge'"),
        ({"fonts": "folder"}, "'fonts' cannot be 'folder'"),
        ({"motion": {"durations": [2, 1]}}, "rising"),
    ],
)
def test_a_mistake_is_named(values, message):
    with pytest.raises(InputError, match=message):
        load_config(values)


def test_a_config_saved_as_utf16_reads_alike(tmp_path):
    (path := tmp_path / "config.yaml").write_text("seed: 4\r\n", encoding="utf-16")
    assert read_yaml(path) == {"seed": 4}


def test_the_published_schema_and_table_match_the_code():
    assert (WORKFLOW / "config/schema.json").read_text() == json_schema(), "run `make schema`"
    assert (WORKFLOW / "config/README.md").read_text().endswith(settings_table()), "run `make schema`"
