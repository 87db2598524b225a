from typelens.config.schema import Significance
from typelens.styles.tables import MODALITIES, WINDOWS
from typelens.trends.cooccurrence import label_windows
from typelens.trends.findings import find_links
from typelens.trends.groups import group_types
from typelens.trends.tables import FINDINGS, LINKS, TYPES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    types = {modality: TYPES.read(job.input(modality)) for modality in MODALITIES}
    groups = {m: group_types(m, types[m], TYPES.notes(job.input(m))["dimensions"]) for m in MODALITIES}
    windows, settings = label_windows(types, WINDOWS.read(job.input("windows"))), job.settings(Significance)
    links, findings = find_links(windows, groups, settings, job.seed)
    LINKS.write(job.output("links"), links, **settings.model_dump())
    FINDINGS.write(job.output("findings"), findings)
