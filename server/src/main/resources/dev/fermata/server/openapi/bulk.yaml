paths:
  /api/v1/bulk/approve:
    post:
      operationId: approveInBulk
      summary: Approve up to 100 suspensions
      description: Each decision succeeds or fails by itself. A suspension that the caller may not see is `not-found`.
      tags: [Suspensions]
      requestBody: {$ref: '#/components/requestBodies/Bulk'}
      responses:
        '200': {$ref: '#/components/responses/Bulk'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/bulk/reject:
    post:
      operationId: rejectInBulk
      summary: Reject up to 100 suspensions
      description: Each decision succeeds or fails by itself. A suspension that the caller may not see is `not-found`.
      tags: [Suspensions]
      requestBody: {$ref: '#/components/requestBodies/Bulk'}
      responses:
        '200': {$ref: '#/components/responses/Bulk'}
        default: {$ref: '#/components/responses/Problem'}

components:
  requestBodies:
    Bulk:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [items]
            properties:
              items: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/BulkItem'}}
              comment: {$ref: '#/components/schemas/Comment'}

  responses:
    Bulk:
      description: A result for each item, in their order.
      content:
        application/json:
          schema:
            type: object
            required: [items]
            properties:
              items: {type: array, items: {$ref: '#/components/schemas/BulkResult'}}

  schemas:
    BulkItem:
      description: Its comment replaces the shared one. Only an approval takes answers and edits.
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: {type: string, format: uuid}
        comment: {$ref: '#/components/schemas/Comment'}
        answers: {$ref: '#/components/schemas/Answers'}
        edits: {$ref: '#/components/schemas/Edits'}
        payloadDigest: {$ref: '#/components/schemas/PayloadDigest'}
        override: {$ref: '#/components/schemas/Override'}
        onBehalfOf: {$ref: '#/components/schemas/OnBehalfOf'}
    BulkResult:
      type: object
      required: [id, accepted, status, problem]
      properties:
        id: {type: string, format: uuid}
        accepted: {type: boolean}
        status: {type: string, nullable: true, description: The suspension's. Null unless the decision was accepted or got a 409.}
        problem:
          description: The problem that the decision would have got as a single request. Null if it was accepted.
          type: object
          nullable: true
          required: [type, title, status, code, detail]
          properties:
            type: {type: string}
            title: {type: string}
            status: {type: integer}
            code: {type: string}
            detail: {type: string}
            errors: {$ref: '#/components/schemas/FieldErrors'}
