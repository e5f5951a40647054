apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: independencia
spec:
  replicas: 1 # until the autoscaler has its say
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 17810
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 6
      counters:
        rooms:
          count: 0
          capacity: 100 # the same as INDEPENDENCIA_MAX_MATCHES
      eviction:
        safe: Never
      template:
        spec:
          # SIGTERM drains the server, and this is how long its matches get to finish.
          terminationGracePeriodSeconds: 3600
          securityContext:
            fsGroup: 10001
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: server
              image: independencia-server:0.1.0 # wherever you pushed it
              env:
                - { name: INDEPENDENCIA_AGONES, value: "true" }
                - { name: INDEPENDENCIA_MAX_MATCHES, value: "100" }
                - { name: INDEPENDENCIA_CERTIFICATE, value: /certificate/server-certificate.pem }
                - { name: INDEPENDENCIA_LOG_FORMAT, value: json }
              resources:
                requests: { cpu: 500m, memory: 512Mi, ephemeral-storage: 2Gi }
                # No limit on CPU: throttling makes ticks late.
                limits: { memory: 2Gi }
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                runAsGroup: 10001
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: data, mountPath: /data }
                - { name: certificate, mountPath: /certificate, readOnly: true }
          volumes:
            - name: data
              emptyDir: {}
            - name: certificate
              secret:
                secretName: independencia-certificate
                defaultMode: 0440
