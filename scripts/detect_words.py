from typelens.config.schema import Detection
from typelens.tracking.detection import detect_words
from typelens.tracking.tables import DETECTIONS, FRAMES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    detections = detect_words(job.video, FRAMES.read(job.input("frames")), job.settings(Detection), job.threads)
    DETECTIONS.write(job.output(), detections)
