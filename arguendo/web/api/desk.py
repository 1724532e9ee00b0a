"""The reviewer's desk: appeals, standing rules, alerts and the overview."""

from fastapi import APIRouter, Response

from arguendo.conversation import Format
from arguendo.review.alerts import AlertQueue, Evidence
from arguendo.review.appeals import Dossier, Queue, Stage
from arguendo.review.heads import Ticket
from arguendo.review.overview import Overview, overview
from arguendo.review.standing import Rule, Touched
from arguendo.web import downloads, shapes
from arguendo.web.access import Reviewer, TheOffice
from arguendo.web.shapes import Number, Offset, PageSize

router = APIRouter(prefix="/api/desk", tags=["desk"])


@router.get("/appeals")
def appeals(
    _: Reviewer, office: TheOffice, status: Stage = "open", offset: Offset = 0, limit: PageSize = 50
) -> Queue:
    return office.appeals.queue(status, offset, limit)


@router.get("/appeals/{reference}")
def appeal(reference: str, _: Reviewer, office: TheOffice) -> Dossier:
    return office.appeals.dossier(reference)


@router.get("/appeals/{reference}/transcript")
def transcript(
    reference: str, _: Reviewer, office: TheOffice, format: Format = "markdown"
) -> Response:
    return downloads.transcript(office.appeals.transcript(reference, format), format)


@router.get("/appeals/{reference}/attachments/{number}")
def attachment(reference: str, number: Number, _: Reviewer, office: TheOffice) -> Response:
    return downloads.download(*office.correspondence.document(None, reference, number))


@router.post("/appeals/{reference}/points/{number}")
def rule_on_point(
    reference: str, number: Number, body: shapes.PointRuling, reviewer: Reviewer, office: TheOffice
) -> Dossier:
    """Accept or reject an open point. The ruling enters the framework as an argument."""
    office.appeals.rule(reference, reviewer.name, number, body.upheld, body.text)
    return office.appeals.dossier(reference)


@router.post("/appeals/{reference}/questions")
def ask(reference: str, body: shapes.Message, reviewer: Reviewer, office: TheOffice) -> Dossier:
    office.appeals.ask(reference, reviewer.name, body.text)
    return office.appeals.dossier(reference)


@router.post("/appeals/{reference}/ruling")
def decide(
    reference: str, body: shapes.FinalRuling, reviewer: Reviewer, office: TheOffice
) -> Dossier:
    """Uphold or overturn the decision. The person sees the reason and the reviewer's name."""
    office.appeals.decide(reference, reviewer.name, body.decision, body.reason, body.revision)
    return office.appeals.dossier(reference)


@router.post("/appeals/{reference}/conversations", status_code=201)
def question_appeal(reference: str, reviewer: Reviewer, office: TheOffice) -> Ticket:
    """An analyst's conversation about the case, which the person does not see."""
    return office.conversations.question(office.appeals.case_id(reference), reviewer)


@router.get("/rules")
def rules(_: Reviewer, office: TheOffice) -> list[Rule]:
    return office.rules.all()


@router.post("/rules", status_code=201)
def make_rule(body: shapes.NewRule, reviewer: Reviewer, office: TheOffice) -> Rule:
    """Make an upheld point hold for everyone who raises it."""
    with office.appeals.visit(body.appeal) as chat:
        return office.rules.make(chat, body.point, reviewer.name)


@router.delete("/rules/{number}", status_code=204)
def withdraw_rule(number: Number, reviewer: Reviewer, office: TheOffice) -> None:
    office.rules.withdraw(number, reviewer.name)


@router.get("/rules/{number}/cases")
def touched_cases(number: Number, _: Reviewer, office: TheOffice, after: str = "") -> Touched:
    """The stored decisions that the rule defeats, each checked against its own model."""
    return office.rules.touched(number, after)


@router.get("/overview")
def contested(_: Reviewer, office: TheOffice) -> Overview:
    """Which features are contested, and where the model was defeated."""
    with office.db.read() as c:
        return overview(c, office.domain.schema)


@router.get("/alerts")
def alerts(
    _: Reviewer, office: TheOffice, status: Stage = "open", offset: Offset = 0, limit: PageSize = 50
) -> AlertQueue:
    """The highest score first."""
    return office.alerts.queue(status, offset, limit)


@router.get("/alerts/{id}")
def alert(id: str, _: Reviewer, office: TheOffice) -> Evidence:
    return office.alerts.evidence(id)


@router.post("/alerts/{id}/finding")
def conclude(id: str, body: shapes.Finding, reviewer: Reviewer, office: TheOffice) -> Evidence:
    office.alerts.conclude(id, reviewer.name, body.true_alarm, body.note)
    return office.alerts.evidence(id)


@router.post("/alerts/{id}/conversations", status_code=201)
def question_alert(id: str, reviewer: Reviewer, office: TheOffice) -> Ticket:
    return office.conversations.question(office.alerts.case_id(id), reviewer)
