"""What the holder of a conversation's token can do."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from arguendo.conversation import Format
from arguendo.errors import InputError
from arguendo.review.conversations import View
from arguendo.review.lodging import Appeal
from arguendo.review.refusals import Forbidden
from arguendo.web import downloads, shapes
from arguendo.web.access import Holder, TheOffice
from arguendo.web.guard import BODY, takes

router = APIRouter(prefix="/api/conversations/{id}", tags=["applicant"])

_FILE = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}


@router.get("")
def conversation(ticket: Holder, office: TheOffice) -> View:
    """The case, every turn so far, and the case's appeals."""
    return office.conversations.view(ticket)


@router.get("/transcript")
def transcript(ticket: Holder, office: TheOffice, format: Format = "markdown") -> Response:
    return downloads.transcript(office.conversations.transcript(ticket, format), format)


@router.get("/export")
def export(ticket: Holder, office: TheOffice) -> dict[str, Any]:
    """The person's own records."""
    case_id = office.conversations.applicant(ticket).case_id
    with office.conversations.visit(ticket) as chat:
        disclosed = dict(
            chat.case.record if chat.case.schema.medium == "table" else chat.case.source
        )
    return office.privacy.export(case_id, disclosed)


@router.delete("", status_code=204)
def erase(ticket: Holder, office: TheOffice) -> None:
    """Erase the records of a persona or of the open form. The operator erases a real case."""
    head = office.conversations.applicant(ticket)
    if head.reference is not None:
        raise Forbidden("To have this case erased, ask whoever sent you its link.")
    office.privacy.erase(head.case_id, None)


@router.get("/appeals")
def appeals(ticket: Holder, office: TheOffice) -> list[Appeal]:
    """The case's appeals. To lodge one, say "appeal" in a turn."""
    return office.correspondence.appeals(office.conversations.applicant(ticket).case_id)


@router.put("/appeals/{reference}/contact")
def leave_contact(
    reference: str, body: shapes.Contact, ticket: Holder, office: TheOffice
) -> Appeal:
    case_id = office.conversations.applicant(ticket).case_id
    return office.correspondence.leave_contact(case_id, reference, body.contact)


@router.post("/appeals/{reference}/messages")
def write(reference: str, body: shapes.Message, ticket: Holder, office: TheOffice) -> Appeal:
    """Write to the reviewer, or answer their question."""
    case_id = office.conversations.applicant(ticket).case_id
    return office.correspondence.write(case_id, reference, body.text)


@router.post(
    "/appeals/{reference}/attachments",
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FILE}}}},
)
@takes(lambda settings: settings.attachment_bytes + BODY)
async def attach(reference: str, request: Request, ticket: Holder, office: TheOffice) -> Appeal:
    """Attach a PDF, PNG or JPEG. None of it is read before the token is checked."""
    case_id = (await run_in_threadpool(office.conversations.applicant, ticket)).case_id
    async with request.form(max_files=1, max_fields=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InputError("There is no document. Send it as the multipart field `file`.")
        name, content = file.filename or "", await file.read()
    return await run_in_threadpool(office.correspondence.attach, case_id, reference, name, content)


@router.get("/appeals/{reference}/attachments/{number}")
def attachment(
    reference: str, number: shapes.Number, ticket: Holder, office: TheOffice
) -> Response:
    case_id = office.conversations.applicant(ticket).case_id
    return downloads.download(*office.correspondence.document(case_id, reference, number))
