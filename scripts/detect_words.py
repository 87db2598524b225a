from typelens.config.schema import Detection, Frames
from typelens.errors import InputError, problem_notes
from typelens.tracking.detection import Scan, detect_words, make_scanner
from typelens.tracking.tables import DETECTIONS, FRAMES, READINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    scanner = make_scanner(job.settings(Frames), job.settings(Detection), job.weights)
    [scan] = detect_words([job.video], scanner, job.threads)
    if isinstance(scan, InputError):
        scan = Scan(FRAMES.of(), DETECTIONS.of(), READINGS.of(), problem_notes(job.video_name, scan))
    FRAMES.write(job.output("frames"), scan.frames, **scan.notes)
    DETECTIONS.write(job.output("detections"), scan.detections)
    READINGS.write(job.output("readings"), scan.readings)
