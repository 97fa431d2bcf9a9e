"""A simulated Batch API with OpenAI's documented rules, beside the simulated Chat Completions API."""

import email
import json

from tests.support.model_server import ModelServer, error
from tests.support.server import Reply, Request


class BatchServer(ModelServer):
    """A batch stays in progress until the test calls `finish` or `fail`, or for `polls_needed` polls."""

    def __init__(self):
        super().__init__()
        self.files, self.batches = {}, []
        self.billed = []  # the items that batches ran
        self.polls_needed = None
        self.queue_limit = None  # requests, in all unfinished batches
        self.routes |= {"/v1/files": self.upload, "/v1/batches": self.collection}

    def upload(self, request):
        form = email.message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\n\n".encode() + request.body)
        parts = {
            p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in form.get_payload()
        }
        if parts["purpose"] != b"batch":
            return error(400, "Invalid purpose")
        return {"id": self._keep(parts["file"]), "object": "file"}

    def collection(self, request):
        return self.create(request) if request.method == "POST" else self._list(request)

    def create(self, request):
        body = request.json
        if body["completion_window"] != "24h" or any(len(k) > 64 or len(v) > 512 for k, v in body["metadata"].items()):
            return error(400, "Invalid batch")
        batch = body | {"id": f"batch_{len(self.batches)}", "status": "validating", "polls": 0}
        self.batches.append(batch)
        self.routes[f"/v1/batches/{batch['id']}"] = lambda _: self._poll(batch)
        self.routes[f"/v1/batches/{batch['id']}/cancel"] = lambda _: batch.update(status="cancelling") or batch
        return batch

    def lines(self, batch=None):
        return [json.loads(line) for line in self.files[(batch or self.batches[-1])["input_file_id"]].splitlines()]

    def finish(self, status="completed", answer=None, batch=None):
        """`answer` gives an item's reply, an error code for a request that never ran, or None to leave it out."""
        batch = batch or self.batches[-1]
        output, errors = [], []
        for line in reversed(self.lines(batch)):
            item = (line["body"].get("messages") or line["body"]["input"])[-1]["content"]
            usual = self.judge(Request("POST", line["url"], {}, json.dumps(line["body"])))
            reply = answer(item, usual) if answer else usual
            result = {"id": "batch_req", "custom_id": line["custom_id"], "response": None, "error": None}
            if isinstance(reply, str):
                errors.append(result | {"error": {"code": reply, "message": "This request could not be executed."}})
            elif isinstance(reply, Reply):
                errors.append(result | {"response": {"status_code": reply.status, "body": reply.body}})
            elif reply:
                self.billed.append(item)
                output.append(result | {"response": {"status_code": 200, "request_id": "r", "body": reply}})
        for name, results in (("output_file_id", output), ("error_file_id", errors)):
            content = "".join(json.dumps(result, ensure_ascii=False) + "\n" for result in results).encode()
            batch[name] = self._keep(content) if results else None
        counts = {"total": len(self.lines(batch)), "completed": len(output), "failed": len(errors)}
        batch.update(status=status, request_counts=counts)

    def fail(self, code, line=None, batch=None):
        errors = {"data": [{"code": code, "message": f"It failed: {code}.", "line": line}]}
        (batch or self.batches[-1]).update(status="failed", errors=errors)

    def _poll(self, batch):
        batch["polls"] += 1
        if batch["status"] == "validating":
            self._validate(batch)
        if batch["status"] == "in_progress" and self.polls_needed and batch["polls"] >= self.polls_needed:
            self.finish(batch=batch)
        return batch

    def _validate(self, batch):
        lines = self.lines(batch)
        queued = sum(len(self.lines(each)) for each in self.batches if each["status"] == "in_progress")
        if len({line["custom_id"] for line in lines}) < len(lines):
            self.fail("duplicate_custom_id", batch=batch)
        elif len({(line["body"]["model"], line["url"]) for line in lines}) != 1:
            self.fail("mismatched_model", batch=batch)
        elif self.queue_limit and queued + len(lines) > self.queue_limit:
            self.fail("token_limit_exceeded", batch=batch)
        else:
            batch["status"] = "in_progress"

    def _list(self, request):
        limit = int(request.query.get("limit", 20))
        if request.query.keys() - {"after", "limit"} or not 1 <= limit <= 100:
            return error(400, "Unknown parameter")
        newest = self.batches[::-1]
        start = [batch["id"] for batch in newest].index(request.query["after"]) + 1 if "after" in request.query else 0
        return {"object": "list", "data": newest[start : start + limit], "has_more": start + limit < len(newest)}

    def _keep(self, content):
        file_id = f"file-{len(self.files)}"
        self.files[file_id] = self.routes[f"/v1/files/{file_id}/content"] = content
        return file_id
