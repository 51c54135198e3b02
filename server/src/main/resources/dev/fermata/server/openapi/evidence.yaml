paths:
  /api/v1/evidence/executions/{id}:
    get:
      operationId: exportExecution
      summary: Export an execution and all its descendants
      description: For admins. It is streamed, and a failure on the way cuts the connection.
      tags: [Evidence]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200':
          description: The execution first, and each child after its parent.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/ExecutionEvidence'}}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/evidence/decisions:
    get:
      operationId: exportDecisions
      summary: Export the decisions of a period, oldest first
      description: For admins. It is streamed, and a failure on the way cuts the connection.
      tags: [Evidence]
      parameters:
        - {name: from, in: query, required: true, schema: {type: string, format: date-time}}
        - name: until
          in: query
          required: true
          description: The first moment after the period.
          schema: {type: string, format: date-time}
        - {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}}
      responses:
        '200':
          description: |
            The CSV has a byte-order mark, a header, and a column for each field of the JSON. A cell that a spreadsheet
            could take for a formula has an apostrophe in front.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/DecisionEvidence'}}
            text/csv:
              schema: {type: string}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

components:
  schemas:
    DecisionEvidence:
      type: object
      required:
        [at, workflow, key, executionId, initiator, node, suspensionId, round, level, status, ask, title, payload,
         payloadDigest, actor, onBehalfOf, verdict, cause, comment, answers, edits, counts]
      properties:
        at: {type: string, format: date-time}
        workflow: {type: string}
        key: {type: string, nullable: true, description: The execution's.}
        executionId: {type: string, format: uuid}
        initiator: {type: string, nullable: true}
        node: {type: string}
        suspensionId: {type: string, format: uuid}
        round: {type: integer, minimum: 1}
        level: {type: integer, minimum: 0}
        status: {type: string, description: The suspension's at the time of the export.}
        ask: {$ref: '#/components/schemas/Assignees'}
        title: {type: string}
        payload: {description: What the decision was made on. Its own edits are not applied.}
        payloadDigest: {type: string}
        actor: {type: string, nullable: true, description: Null if the timeout decided.}
        onBehalfOf: {type: string, nullable: true}
        verdict: {type: string, enum: [approved, rejected, returned]}
        cause: {type: string, enum: [person, timeout, override, votersChanged]}
        comment: {$ref: '#/components/schemas/Comment'}
        answers: {$ref: '#/components/schemas/Json'}
        edits: {$ref: '#/components/schemas/Json'}
        counts:
          description: False once an edit, a return, an override, a change of voters or an escalation has voided it.
          type: boolean
    ExecutionEvidence:
      type: object
      required: [execution, suspensions, decisions, history]
      properties:
        execution:
          type: object
          required: [id, parentId, workflow, version, key, initiator, status, outcome, createdAt, endedAt]
          properties:
            id: {type: string, format: uuid}
            parentId: {type: string, format: uuid, nullable: true}
            workflow: {type: string}
            version: {type: integer}
            key: {type: string, nullable: true}
            initiator: {type: string, nullable: true}
            status: {$ref: '#/components/schemas/ExecutionStatus'}
            outcome: {type: string, nullable: true}
            createdAt: {type: string, format: date-time}
            endedAt: {type: string, format: date-time, nullable: true}
        suspensions: {type: array, items: {$ref: '#/components/schemas/SuspensionEvidence'}}
        decisions: {type: array, items: {$ref: '#/components/schemas/DecisionEvidence'}}
        history: {type: array, items: {$ref: '#/components/schemas/Event'}}
    SuspensionEvidence:
      type: object
      required:
        [id, node, level, title, originalPayload, payload, ask, quorum, voters, excludedUsers, signal, status, createdAt,
         expiresAt, closedAt, successorId]
      properties:
        id: {type: string, format: uuid}
        node: {type: string}
        level: {type: integer, minimum: 0}
        title: {type: string}
        originalPayload: {$ref: '#/components/schemas/Json'}
        payload: {$ref: '#/components/schemas/Json'}
        ask:
          description: Who was asked last. Changes are in the history.
          type: object
          nullable: true
          properties:
            users: {type: array, items: {type: string}}
            groups: {type: array, items: {type: string}}
        quorum: {description: 'A number of people, `all` or `oneFromEachGroup`. Null for a signal.'}
        voters: {type: array, nullable: true, items: {type: string}, description: Null unless the quorum fixed them.}
        excludedUsers: {type: array, items: {type: string}}
        signal: {type: string, nullable: true}
        status: {type: string}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        closedAt: {type: string, format: date-time, nullable: true}
        successorId: {type: string, format: uuid, nullable: true}
