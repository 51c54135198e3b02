paths:
  /api/v1/suspensions:
    get:
      operationId: listSuspensions
      summary: List suspensions, soonest deadline first
      description: An admin sees all of the tenant's, and anyone else those that ask them or whose execution they started.
      tags: [Suspensions]
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/SuspensionStatus'}}
        - {name: executionId, in: query, schema: {type: string, format: uuid}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Suspension'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}:
    get:
      operationId: getSuspension
      summary: Read a suspension
      description: For admins, those who are asked, and whoever started its execution.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/approve:
    post:
      operationId: approveSuspension
      summary: Approve a suspension
      description: For those who are asked, and for admins. Repeating one's own decision is recorded once.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Decision'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/DecisionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/reject:
    post:
      operationId: rejectSuspension
      summary: Reject a suspension
      description: For those who are asked, and for admins. Repeating one's own decision is recorded once.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Decision'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/DecisionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/sweep:
    post:
      operationId: sweep
      summary: Expire the tenant's overdue suspensions now
      description: For admins. Safe beside any other sweep.
      tags: [Suspensions]
      responses:
        '200':
          description: What this sweep did.
          content:
            application/json:
              schema:
                type: object
                required: [expired, failed]
                properties:
                  expired: {type: integer}
                  failed: {type: integer, description: These are backed off and tried again later.}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

components:
  requestBodies:
    Decision:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              comment: {$ref: '#/components/schemas/Comment'}
              override:
                description: For admins. With or without it, one who is not asked is recorded as overriding.
                type: boolean

  responses:
    Suspension:
      description: The suspension as it stands now.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Suspension'}
    DecisionLost:
      description: |
        `too-late`: the deadline has passed. `already-closed`: another decision or a cancellation came first.
        `detail` and `suspension` say how it ended.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    SuspensionStatus:
      description: Every suspension that timed out is `expired`. An automatic verdict is among its decisions.
      type: string
      enum: [pending, approved, rejected, signalled, expired, cancelled]
    Assignees:
      description: Who is asked. Between 1 and 1,000 users and groups together.
      type: object
      additionalProperties: false
      properties:
        users: {type: array, items: {type: string}}
        groups: {type: array, items: {type: string}}
    Suspension:
      type: object
      required:
        [id, executionId, initiator, node, title, payload, status, level, ask, signal, createdAt, expiresAt, closedAt,
         timeoutBehavior, successorId, sweepError, decisions]
      properties:
        id: {type: string, format: uuid}
        executionId: {type: string, format: uuid}
        initiator: {type: string, nullable: true, description: Who started the execution.}
        node: {type: string}
        title: {type: string}
        payload: {$ref: '#/components/schemas/Json'}
        status: {$ref: '#/components/schemas/SuspensionStatus'}
        level: {type: integer, minimum: 0, description: 0 at first and one more for each escalation.}
        ask:
          description: Who is asked. Null if it waits for a signal.
          type: object
          nullable: true
          properties:
            users: {type: array, items: {type: string}}
            groups: {type: array, items: {type: string}}
        signal: {type: string, nullable: true, description: The signal that it waits for. Null if it waits for a person.}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time, description: A decision counts only before this time.}
        closedAt: {type: string, format: date-time, nullable: true}
        timeoutBehavior: {type: string, enum: [escalate, autoApprove, autoReject, fail, branch]}
        successorId: {type: string, format: uuid, nullable: true, description: The suspension that it escalated to.}
        sweepError: {type: string, nullable: true, description: Why the sweep could not expire it. It keeps trying.}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    Decision:
      type: object
      required: [actor, verdict, cause, comment, at]
      properties:
        actor: {type: string, nullable: true, description: Null if the timeout decided.}
        verdict: {type: string, enum: [approved, rejected]}
        cause: {type: string, enum: [person, timeout, override]}
        comment: {$ref: '#/components/schemas/Comment'}
        at: {type: string, format: date-time}
