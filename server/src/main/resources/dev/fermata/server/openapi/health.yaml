paths:
  /health/live:
    get:
      operationId: checkLiveness
      summary: Check that the process needs no restart
      description: Does not ask the database.
      tags: [Service]
      security: []
      responses:
        '200': {$ref: '#/components/responses/Health'}
        '503':
          description: '`unavailable`: a background job has made no progress for two minutes.'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        default: {$ref: '#/components/responses/Problem'}

  /health/ready:
    get:
      operationId: checkReadiness
      summary: Check that the server can do its work
      tags: [Service]
      security: []
      responses:
        '200': {$ref: '#/components/responses/Health'}
        '503':
          description: '`unavailable`: `parts` names what is not ready. Only the names `database` and `shutdown` are stable.'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        default: {$ref: '#/components/responses/Problem'}

components:
  responses:
    Health:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [live, ready]}
              warnings:
                description: With `ready`, the parts that need an operator but leave this server ready.
                type: array
                items: {type: string, example: schedules}
