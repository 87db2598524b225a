from typelens.atomic import write_text
from typelens.export import export
from typelens.synth.song import render_song
from typelens.synth.video import Look
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    plan = job.params.plan
    look = Look(job.font_folder / plan["font"], plan["motion"], plan["colour"], plan["ground"])
    truth = render_song(job.output("video"), plan["lyrics"], look, plan["music"], plan["seconds"], job.seed)
    export(truth, job.output("truth"))
    write_text(job.output("lyrics"), plan["lyrics"])
