paths:
  /api/v1/approvals:
    post:
      operationId: requestApproval
      summary: Ask people for a decision, without a workflow
      description: For starters. Decide it through its suspension, and cancel it as the execution with the same id.
      tags: [Approvals]
      parameters:
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ApprovalRequest'}
      responses:
        '201':
          description: It has been requested.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Approval'}
        '200':
          description: An earlier request with the same key and content requested it.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Approval'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/KeyConflict'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/approvals/{id}:
    get:
      operationId: getApproval
      summary: Read an approval, or wait while it is pending
      description: For admins, whoever requested it, and those whom its current level asks.
      tags: [Approvals]
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: The approval as it is now.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Approval'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

components:
  parameters:
    wait:
      name: wait
      in: query
      description: Holds the reply while the approval is `pending`, for at most this time and at most 60 seconds.
      schema: {$ref: '#/components/schemas/Duration'}
      example: PT20S

  schemas:
    ApprovalRequest:
      type: object
      additionalProperties: false
      required: [title, ask, timeout]
      properties:
        key: {$ref: '#/components/schemas/Key'}
        title: {type: string, minLength: 1, maxLength: 1000}
        payload: {$ref: '#/components/schemas/Json'}
        ask: {$ref: '#/components/schemas/Assignees'}
        timeout: {$ref: '#/components/schemas/Span'}
        quorum: {$ref: '#/components/schemas/Quorum'}
        tolerateRejections: {type: boolean, description: Rejects only once the quorum is out of reach.}
        remindAfter: {$ref: '#/components/schemas/Span'}
        remindEvery: {$ref: '#/components/schemas/Span'}
        escalations:
          description: Each level opens when the one before has expired, and inherits neither its quorum nor its reminders.
          type: array
          maxItems: 99
          items:
            type: object
            additionalProperties: false
            required: [ask, timeout]
            properties:
              ask: {$ref: '#/components/schemas/Assignees'}
              timeout: {$ref: '#/components/schemas/Span'}
              quorum: {$ref: '#/components/schemas/Quorum'}
              tolerateRejections: {type: boolean, description: Rejects only once the quorum is out of reach.}
              remindAfter: {$ref: '#/components/schemas/Span'}
              remindEvery: {$ref: '#/components/schemas/Span'}
              keepPeople: {type: boolean, description: Also asks the people of the level before.}
              keepVotes: {type: boolean, description: Still counts its approvals. One more is always needed.}
        onTimeout:
          description: What happens when the last level expires. The default is `fail`.
          type: string
          enum: [autoApprove, autoReject, fail]
        exclude:
          description: Who may not decide in any capacity. Excluding a group needs a directory.
          type: object
          additionalProperties: false
          properties:
            users: {type: array, items: {type: string}}
            groups: {type: array, items: {type: string}}
            initiator: {type: boolean}
        allowInitiator: {type: boolean, description: The caller may vote without being asked by name.}
        forbidOverrides: {type: boolean, description: No admin may override or change the voters or the deadline.}
        requireCommentToReject: {type: boolean}
        requireSignIn: {type: boolean, description: A mail's link is not enough to see or decide it.}
        form: {$ref: '#/components/schemas/JsonSchema'}
        editable:
          description: The payload's fields that may be changed with an approval, as dotted paths such as `lines.0.price`.
          type: array
          maxItems: 100
          items: {type: string}
        payloadSchema: {$ref: '#/components/schemas/JsonSchema'}
        correctionTime: {$ref: '#/components/schemas/Span'}
        calendar: {$ref: '#/components/schemas/WorkingCalendar'}
    Span:
      description: A duration, or a whole number of working days, hours or minutes on the request's calendar.
      type: string
      example: 3 working days
    Quorum:
      description: A number of distinct people (1 by default), everyone who is asked, or a different person from each group.
      oneOf:
        - {type: integer, minimum: 1, maximum: 100}
        - {type: string, enum: [all, oneFromEachGroup]}
    JsonSchema:
      description: A JSON Schema of at most 64 KiB, which refers to nothing outside itself.
    WorkingCalendar:
      description: It is refused if nothing in the request is in working time.
      type: object
      additionalProperties: false
      required: [zone]
      properties:
        zone: {type: string, example: Europe/Berlin}
        week:
          description: Monday to Friday by default.
          type: array
          minItems: 1
          items: {type: string, enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]}
        hours:
          description: >-
            09:00 to 17:00 by default. Closing at 24:00 or 00:00 means the end of the day. Hours such as 22:00 to 06:00
            are a night shift, which belongs to the day on which it begins.
          type: object
          additionalProperties: false
          required: [opens, closes]
          properties:
            opens: {type: string, example: '09:00'}
            closes: {type: string, example: '17:00'}
        holidays: {type: array, maxItems: 1000, items: {type: string, format: date}}
    Approval:
      type: object
      required: [id, key, initiator, status, cause, payload, originalPayload, payloadDigest, suspensionId, decisions]
      properties:
        id: {type: string, format: uuid, description: The id of the execution that carries it.}
        key: {$ref: '#/components/schemas/Key'}
        initiator: {type: string, nullable: true, description: Who requested it.}
        status: {type: string, enum: [pending, returned, approved, rejected, failed, cancelled]}
        cause:
          description: What ended it. Null while it is pending, and if it was cancelled.
          type: string
          nullable: true
          enum: [person, timeout, override, votersChanged, null]
        payload: {$ref: '#/components/schemas/Json'}
        originalPayload: {$ref: '#/components/schemas/OriginalPayload'}
        payloadDigest: {$ref: '#/components/schemas/PayloadDigest'}
        suspensionId: {type: string, format: uuid, description: The current or last level or correction.}
        decisions: {type: array, description: Those that count., items: {$ref: '#/components/schemas/Decision'}}
