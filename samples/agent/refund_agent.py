#!/usr/bin/env python3
"""An agent that asks a person before it calls a tool, and then makes the call as they left it.

    FERMATA_TOKEN=demo-requester python3 refund_agent.py ORDER

It keeps no state. The order is the approval's key, so after a restart the same request finds the same approval.
The exit code is 0 after a refund, 1 if the answer is no, and 2 if it could not ask.
"""

import json
import os
import sys
import time
from decimal import Decimal
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = os.environ.get("FERMATA_URL", "http://127.0.0.1:8080").rstrip("/")
TOKEN = os.environ.get("FERMATA_TOKEN", "").strip()
TRIES = 60


def plan(order):
    """Stands for the model. A real agent stores its plan, since another call under the same key is refused."""
    return {"tool": "refund", "order": order, "amount": 480}


def refund(call, idempotency_key):
    """Stands for the tool. Pass the key on to the payment provider: a restart after this line runs it again."""
    print(f"Refunded {call['amount']} EUR for order {call['order']} (idempotency key {idempotency_key})")


def ask(call):
    request = {
        "key": f"refund-{call['order']}",
        "title": f"Refund order {call['order']}",
        "payload": call,
        "ask": {"users": ["manager"]},
        "exclude": {"initiator": True},
        "editable": ["amount"],
        "payloadSchema": {"properties": {"amount": {"exclusiveMinimum": 0, "maximum": call["amount"]}}},
        "timeout": "15m",
        "onTimeout": "autoReject",
    }
    approval = post("/approvals", request)
    if approval["status"] == "pending":
        print(f"Waiting for a decision on /suspensions/{approval['suspensionId']}", flush=True)
    while approval["status"] == "pending":
        approval = post("/approvals?wait=20s", request)
    return approval


def post(path, body):
    """Repeats the request while the server is away, which its key makes safe."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    request = Request(f"{SERVER}/api/v1{path}", json.dumps(body).encode(), headers)
    for _ in range(TRIES):
        try:
            with urlopen(request, timeout=60) as response:
                return json.load(response, parse_float=Decimal)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                give_up(f"The server refused the request: {error.read().decode()}")
            print(f"No answer from the server: {error}", file=sys.stderr)
            time.sleep(2)
    give_up("The server is away. Run this again to go on.")


def give_up(message):
    print(message, file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not TOKEN:
        give_up(__doc__)
    answer = ask(plan(sys.argv[1]))
    if answer["status"] != "approved":
        print(f"No refund: {answer['status']}, cause: {answer['cause'] or 'none'}")
        sys.exit(1)
    refund(answer["payload"], answer["id"])
