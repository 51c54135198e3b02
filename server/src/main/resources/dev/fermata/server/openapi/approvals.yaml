paths:
  /api/v1/approvals:
    post:
      operationId: requestApproval
      summary: Ask people for a decision, without a workflow
      description: For starters. Decide it through its suspension, and cancel it as the execution with the same id.
      tags: [Approvals]
      parameters:
        - $ref: '#/components/parameters/wait'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ApprovalRequest'}
      responses:
        '201':
          description: It has been asked.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Approval'}
        '200':
          description: An earlier request with the same key and content asked it.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Approval'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/KeyConflict'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/approvals/{id}:
    get:
      operationId: getApproval
      summary: Read an approval, or wait for it to end
      description: For admins, whoever requested it, and those whom its current level asks.
      tags: [Approvals]
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: The approval as it stands now.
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
      description: Holds the reply until the approval ends or this time passes. At most 60 seconds.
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
        timeout: {$ref: '#/components/schemas/Duration'}
        escalations:
          description: Each level is asked instead of the one before, when that has expired.
          type: array
          maxItems: 99
          items:
            type: object
            additionalProperties: false
            required: [ask, timeout]
            properties:
              ask: {$ref: '#/components/schemas/Assignees'}
              timeout: {$ref: '#/components/schemas/Duration'}
        onTimeout:
          description: What happens when the last level expires.
          type: string
          enum: [autoApprove, autoReject, fail]
          default: fail
    Approval:
      type: object
      required: [id, key, status, cause, payload, suspensionId, decisions]
      properties:
        id: {type: string, format: uuid, description: The id of the execution that carries it.}
        key: {$ref: '#/components/schemas/Key'}
        status: {type: string, enum: [pending, approved, rejected, failed, cancelled]}
        cause:
          description: What ended it. Null while it is pending, and if it was cancelled.
          type: string
          nullable: true
          enum: [person, timeout, override, null]
        payload: {$ref: '#/components/schemas/Json'}
        suspensionId: {type: string, format: uuid, description: The current or last level.}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
