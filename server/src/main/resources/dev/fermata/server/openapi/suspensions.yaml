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
        '200': {$ref: '#/components/responses/Suspensions'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}:
    get:
      operationId: getSuspension
      summary: Read a suspension
      description: For admins, voters, their delegates and substitutes, and whoever started its execution.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/history:
    get:
      operationId: getSuspensionHistory
      summary: List a suspension's events, oldest first
      description: With comments, and with the earlier levels and rounds at its node. For those who may read it.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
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
                  items: {type: array, items: {$ref: '#/components/schemas/Event'}}
                  next: {$ref: '#/components/schemas/Next'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/sweep:
    post:
      operationId: sweep
      summary: Expire the tenant's overdue suspensions now
      description: For admins. It is safe to run while other sweeps do.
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
  responses:
    Suspension:
      description: The suspension as it is now.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Suspension'}
    Suspensions:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: {type: array, items: {$ref: '#/components/schemas/Suspension'}}
              next: {$ref: '#/components/schemas/Next'}

  schemas:
    SuspensionStatus:
      description: Every suspension that timed out is `expired`. An automatic verdict is among its decisions.
      type: string
      enum: [pending, approved, rejected, returned, resubmitted, signalled, expired, cancelled]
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
        [id, executionId, initiator, workflow, node, title, payload, originalPayload, payloadDigest, status, level, ask,
         voting, signal, createdAt, expiresAt, closedAt, timeoutBehavior, successorId, sweepError, decisions]
      properties:
        id: {type: string, format: uuid}
        executionId: {type: string, format: uuid}
        initiator: {type: string, nullable: true, description: Who started the execution.}
        workflow: {type: string}
        node: {type: string}
        title: {type: string}
        payload: {$ref: '#/components/schemas/Json'}
        originalPayload: {$ref: '#/components/schemas/OriginalPayload'}
        payloadDigest: {$ref: '#/components/schemas/PayloadDigest'}
        status: {$ref: '#/components/schemas/SuspensionStatus'}
        level: {type: integer, minimum: 0, description: 0 at first and one more for each escalation.}
        ask:
          description: Who is asked. Null if it waits for a signal.
          type: object
          nullable: true
          properties:
            users: {type: array, items: {type: string}}
            groups: {type: array, items: {type: string}}
        voting: {$ref: '#/components/schemas/Voting'}
        signal: {type: string, nullable: true, description: The signal that it waits for. Null if it waits for a person.}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time, description: A decision counts only before this time.}
        closedAt: {type: string, format: date-time, nullable: true}
        timeoutBehavior: {type: string, enum: [escalate, autoApprove, autoReject, fail, branch]}
        successorId: {type: string, format: uuid, nullable: true, description: What follows an escalation or a correction.}
        sweepError: {type: string, nullable: true, description: Why the sweep could not expire it. It keeps trying.}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    OriginalPayload:
      description: The payload as this round began, before any edits.
    PayloadDigest:
      description: Identifies a payload. Once it has been edited, a decision must carry the present digest.
      type: string
    Voting:
      description: The rules and the state of the vote. Null if the suspension waits for a signal.
      type: object
      nullable: true
      required:
        [round, quorum, tolerateRejections, approvalsNeeded, approvalsMissing, votes, delegates, claimedBy, claimedUntil,
         nextReminderAt, returnable, correction, forbidOverrides, requireCommentToReject, requireSignIn, form, editable, payloadSchema,
         excludesCaller, people]
      properties:
        round: {type: integer, minimum: 1, description: One more for each return since this stage was first asked.}
        quorum: {$ref: '#/components/schemas/Quorum'}
        tolerateRejections: {type: boolean}
        approvalsNeeded: {type: integer}
        approvalsMissing: {type: integer}
        votes:
          description: The decisions that count, with those kept from the level before and without any that are void.
          type: array
          items: {$ref: '#/components/schemas/Decision'}
        delegates:
          description: The delegate of each voter. Anyone but an admin sees only those that involve them.
          type: object
          additionalProperties: {type: string}
        claimedBy: {type: string, nullable: true}
        claimedUntil: {type: string, format: date-time, nullable: true}
        nextReminderAt: {type: string, format: date-time, nullable: true}
        returnable: {type: boolean}
        correction: {type: boolean, description: Whether this is the wait for the initiator to resubmit.}
        forbidOverrides: {type: boolean}
        requireCommentToReject: {type: boolean}
        requireSignIn: {type: boolean}
        form: {$ref: '#/components/schemas/JsonSchema'}
        editable: {type: array, items: {type: string}}
        payloadSchema: {$ref: '#/components/schemas/JsonSchema'}
        excludesCaller: {type: boolean, description: Also true for an initiator who is not asked by name.}
        people:
          description: Null for anyone but an admin.
          type: object
          nullable: true
          required: [voters, excludedUsers, removedUsers]
          properties:
            voters: {type: array, nullable: true, items: {type: string}, description: Null unless the quorum fixed them.}
            excludedUsers: {type: array, items: {type: string}}
            removedUsers: {type: array, items: {type: string}}
    Decision:
      type: object
      required: [actor, verdict, cause, comment, at, onBehalfOf, answers, edits]
      properties:
        actor: {type: string, nullable: true, description: Null if the timeout decided.}
        verdict: {type: string, enum: [approved, rejected, returned]}
        cause: {type: string, enum: [person, timeout, override, votersChanged]}
        comment: {$ref: '#/components/schemas/Comment'}
        at: {type: string, format: date-time}
        onBehalfOf: {type: string, nullable: true, description: The voter whose delegate or substitute decided.}
        answers: {$ref: '#/components/schemas/Answers'}
        edits: {$ref: '#/components/schemas/Edits'}
