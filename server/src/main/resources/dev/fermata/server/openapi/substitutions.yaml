paths:
  /api/v1/substitutions:
    post:
      operationId: nameSubstitute
      summary: Name a substitute for a period
      description: |
        A person names their own, and an admin anyone's. The same again answers 200. These are refused with 422: oneself,
        a period that is empty or over, a second substitute at the same time, a cycle, a chain of more than 5, being the
        substitute of more than 100 people, and more than 100 active or upcoming substitutes for one person.
      tags: [Substitutes]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewSubstitution'}
      responses:
        '201':
          description: The substitute has been named.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Substitution'}
        '200': {$ref: '#/components/responses/Substitution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listSubstitutions
      summary: List substitutions, newest first
      description: Those in which the caller is the absent person or the substitute. An admin sees all.
      tags: [Substitutes]
      parameters:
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
                  items: {type: array, items: {$ref: '#/components/schemas/Substitution'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/substitutions/{id}:
    get:
      operationId: getSubstitution
      summary: Read a substitution
      description: For the absent person, the substitute and admins.
      tags: [Substitutes]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Substitution'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: endSubstitution
      summary: End a substitution now, or withdraw one that has not begun
      description: For the absent person and admins. It stays on record. One that has ended or expired is left as it is.
      tags: [Substitutes]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Substitution'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

components:
  responses:
    Substitution:
      description: The substitution.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Substitution'}

  schemas:
    NewSubstitution:
      type: object
      additionalProperties: false
      required: [substitute, until]
      properties:
        absent: {type: string, nullable: true, minLength: 1, maxLength: 255, description: The caller by default.}
        substitute: {type: string, minLength: 1, maxLength: 255}
        from: {type: string, format: date-time, nullable: true, description: Now if it is left out or has passed.}
        until: {type: string, format: date-time, description: The first moment after the period.}
    Substitution:
      type: object
      required: [id, absent, substitute, from, until, status, namedBy, namedAt, endedBy, endedAt]
      properties:
        id: {type: string, format: uuid}
        absent: {type: string}
        substitute: {type: string}
        from: {type: string, format: date-time}
        until: {type: string, format: date-time, description: As it was named. Ending it early does not change this.}
        status: {type: string, enum: [upcoming, active, expired, ended]}
        namedBy: {type: string}
        namedAt: {type: string, format: date-time}
        endedBy: {type: string, nullable: true}
        endedAt: {type: string, format: date-time, nullable: true}
