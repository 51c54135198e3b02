paths:
  /api/v1/messages:
    get:
      operationId: listMessages
      summary: List the messages that came from queues, newest first
      description: For admins.
      tags: [Tracked messages]
      parameters:
        - {name: source, in: query, schema: {type: string, example: 'sqs:invoices'}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/MessageStatus'}}
        - {name: messageId, in: query, description: The queue's own id., schema: {type: string}}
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
                  items:
                    type: array
                    items: {$ref: '#/components/schemas/TrackedMessage'}
                  next: {$ref: '#/components/schemas/Next'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/messages/{id}:
    get:
      operationId: getMessage
      summary: Read a tracked message
      description: For admins.
      tags: [Tracked messages]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/TrackedMessage'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/messages/{id}/replay:
    post:
      operationId: replayMessage
      summary: Give a parked message a fresh set of attempts
      description: For admins. An instance that has the binding reads it again from its raw body, ahead of the rest of its group.
      tags: [Tracked messages]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/TrackedMessage'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/NotParked'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/messages/{id}/discard:
    post:
      operationId: discardMessage
      summary: Discard a parked message
      description: For admins. Its group goes on, and its business key is free again.
      tags: [Tracked messages]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/TrackedMessage'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/NotParked'}
        default: {$ref: '#/components/responses/Problem'}

components:
  responses:
    TrackedMessage:
      description: The message.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/TrackedMessage'}
    NotParked:
      description: '`not-parked`: only a parked message can be replayed or discarded. `message` shows it as it is.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    MessageStatus:
      description: A `held` message waits behind a parked one of its group.
      type: string
      enum: [pending, held, parked, done, duplicate, discarded]
    TrackedMessage:
      type: object
      required: [id, source, messageId, group, status, attempts, error, heldBy, executionId, receivedAt, endedAt,
                 attributes, body]
      properties:
        id: {type: string, format: uuid}
        source: {type: string, example: 'sqs:invoices'}
        messageId: {type: string, description: The queue's own id.}
        group: {type: string, nullable: true, description: The group within which the queue keeps an order.}
        status: {$ref: '#/components/schemas/MessageStatus'}
        attempts: {type: integer, description: Since it was received or last replayed.}
        error: {type: string, nullable: true, description: 'Why it is parked, or why its last attempt failed.'}
        heldBy: {type: string, format: uuid, nullable: true, description: The parked message that holds it back.}
        executionId: {type: string, format: uuid, nullable: true, description: The execution that it started or reached.}
        receivedAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time, nullable: true}
        attributes:
          type: object
          additionalProperties: {type: string}
        body: {type: string, description: 'Exactly as it was received, with its encoding and its envelope.'}
