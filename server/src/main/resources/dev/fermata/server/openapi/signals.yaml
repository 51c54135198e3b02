paths:
  /api/v1/executions/{id}/signals:
    post:
      operationId: sendSignal
      summary: Send a signal to an execution
      description: |
        For admins and the senders that the signal names. Having started the execution is not enough. A signal that comes
        before its wait is kept.
      tags: [Signals]
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Signal'}
      responses:
        '200': {$ref: '#/components/responses/SignalReceipt'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/SignalLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/signals:
    post:
      operationId: sendSignalByKey
      summary: Send a signal to the execution that has a key, or start it
      description: |
        For admins and the senders that the signal names. With `orStartWith` the caller must also be allowed to start the
        workflow, and the input must be valid, whether or not the execution exists.
      tags: [Signals]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [workflow, key, signal]
              properties:
                workflow: {type: string}
                key: {type: string, description: The key of the execution.}
                signal: {$ref: '#/components/schemas/Signal'}
                orStartWith:
                  description: If no execution has the key, the input to start one with.
      responses:
        '200': {$ref: '#/components/responses/SignalReceipt'}
        '201':
          description: The execution has started, with the signal in its inbox.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SignalReceipt'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/SignalLost'}
        default: {$ref: '#/components/responses/Problem'}

components:
  responses:
    SignalReceipt:
      description: The execution has the signal.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/SignalReceipt'}
    SignalLost:
      description: |
        Nothing was kept. `execution-ended`: it has ended or is unwinding. `too-many-signals`: it keeps 1,000 signals that it
        has not consumed. `signal-not-awaited`: it has passed every wait for this signal.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    Signal:
      description: An execution takes one signal for each name and key. The payload must fit the signal's type exactly.
      type: object
      additionalProperties: false
      required: [name, payload]
      properties:
        name: {type: string}
        key: {$ref: '#/components/schemas/Key'}
        payload: {$ref: '#/components/schemas/Json'}
    SignalReceipt:
      type: object
      required: [executionId, status]
      properties:
        executionId: {type: string, format: uuid}
        status: {type: string, enum: [accepted, repeated]}
