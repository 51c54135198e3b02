paths:
  /api/v1/executions:
    post:
      operationId: startExecution
      summary: Start the newest version of a workflow
      description: The workflow says who may start it, and how the input and the caller become its state.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [workflow, input]
              properties:
                workflow: {type: string}
                key: {$ref: '#/components/schemas/Key'}
                input: {$ref: '#/components/schemas/Json'}
      responses:
        '201':
          description: It has started.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Execution'}
        '200':
          description: An earlier request with the same key and input started it.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Execution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/KeyConflict'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listExecutions
      summary: List executions, newest first
      description: An admin sees all of the tenant's, and anyone else those that they started.
      tags: [Executions]
      parameters:
        - {name: workflow, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/ExecutionStatus'}}
        - {name: key, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200': {$ref: '#/components/responses/Executions'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}:
    get:
      operationId: getExecution
      summary: Read an execution
      description: For admins and whoever started it.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/history:
    get:
      operationId: getHistory
      summary: List an execution's events, oldest first
      tags: [Executions]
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

  /api/v1/executions/{id}/children:
    get:
      operationId: listChildren
      summary: List an execution's branches, items and sub-workflows, newest first
      description: For admins and whoever started it.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
        - {name: status, in: query, schema: {$ref: '#/components/schemas/ExecutionStatus'}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200': {$ref: '#/components/responses/Executions'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/cancel:
    post:
      operationId: cancelExecution
      summary: Cancel an execution that has not ended
      description: For admins and whoever started it. Its pending suspension is cancelled too. It is safe to repeat, and never gives up an undo.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                reason: {$ref: '#/components/schemas/Comment'}
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/WrongStatus'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/skip-undo:
    post:
      operationId: skipUndo
      summary: Give up the undo that has stalled an execution
      description: >-
        For admins. What the step did stays in effect, and the next undo runs. It is safe to repeat: the same caller's
        same reason skips no second undo, unless `undoKey` names that one.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [reason]
              properties:
                reason: {type: string, minLength: 1, maxLength: 10000, description: Goes into the history.}
                undoKey:
                  description: The execution's `stalledUndoKey`. With it, no other undo than that one is skipped.
                  type: string
                  nullable: true
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/WrongStatus'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/retry:
    post:
      operationId: retryExecution
      summary: Run a stalled execution's node again
      description: For admins. The node gets a fresh set of attempts.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/WrongStatus'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/retry-failed-items:
    post:
      operationId: retryFailedItems
      summary: Run the failed and stalled items of an execution's batches again
      description: For admins. A batch that stalled at its threshold goes on. It also works after the execution has ended.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/WrongStatus'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/executions/{id}/erase:
    post:
      operationId: eraseExecution
      summary: Erase the personal data of an execution and all its descendants, permanently
      description: For admins. It, its ancestors and all its descendants must have ended. Erasing it again changes nothing.
      tags: [Executions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Execution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/WrongStatus'}
        default: {$ref: '#/components/responses/Problem'}

components:
  responses:
    Execution:
      description: The execution as it is now.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Execution'}
    Executions:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: {type: array, items: {$ref: '#/components/schemas/Execution'}}
              next: {$ref: '#/components/schemas/Next'}
    WrongStatus:
      description: '`wrong-status`: its status does not allow this. `execution` shows it as it is now.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    ExecutionStatus:
      description: '`suspended` waits for a person or a signal, `waiting` for a timer or children, `stalled` for an operator.'
      type: string
      enum: [running, suspended, waiting, stalled, completed, failed, cancelled]
    Execution:
      type: object
      required:
        [id, workflow, version, key, initiator, slot, status, node, state, outcome, error, suspensionId, parentId,
         progress, unwindingTo, createdAt, endedAt, erasedAt]
      properties:
        id: {type: string, format: uuid}
        workflow: {type: string}
        version: {type: integer}
        key: {$ref: '#/components/schemas/Key'}
        initiator: {type: string, nullable: true, description: Who started it.}
        slot: {type: string, format: date-time, nullable: true, description: The time that a schedule started it for.}
        status: {$ref: '#/components/schemas/ExecutionStatus'}
        node: {type: string, description: The node of its workflow that it is at or ended at.}
        state: {$ref: '#/components/schemas/Json'}
        outcome: {type: string, nullable: true, description: What a completed execution ended with.}
        error:
          description: Why it failed or stalled, or why its step is being retried.
          type: object
          nullable: true
          required: [code, message]
          properties:
            code: {type: string, example: timeout}
            message: {type: string}
        suspensionId: {type: string, format: uuid, nullable: true, description: Its pending or last suspension.}
        parentId: {type: string, format: uuid, nullable: true, description: The execution that started it as a child.}
        progress:
          description: The children of its latest parallel, for-each, sub-workflow or batch node, by status.
          type: object
          nullable: true
          required: [left, running, suspended, stalled, completed, failed, cancelled]
          properties:
            left: {type: integer, description: Not started. Unread items count only if the source gives a total.}
            running: {type: integer}
            suspended: {type: integer}
            stalled: {type: integer}
            completed: {type: integer}
            failed: {type: integer}
            cancelled: {type: integer}
        unwindingTo:
          description: '`failed` or `cancelled`, while it still stops its children, waits for a step or undoes its steps.'
          type: string
          nullable: true
        stalledUndoKey:
          description: While an undo has stalled and can be skipped, the idempotency key of the step that is being undone.
          type: string
          nullable: true
        createdAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time, nullable: true}
        erasedAt: {type: string, format: date-time, nullable: true, description: When its personal data was erased.}
    Event:
      type: object
      required: [seq, type, at, node, actor, suspensionId, data]
      properties:
        seq: {type: integer, minimum: 1, description: Counts from 1 without gaps.}
        type: {type: string, example: suspension.decided}
        at: {type: string, format: date-time}
        node: {type: string, nullable: true}
        actor: {type: string, nullable: true, description: Null if the engine or the clock caused it.}
        suspensionId: {type: string, format: uuid, nullable: true}
        data: {type: object, additionalProperties: true, description: The details of this type of event.}
