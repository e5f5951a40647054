apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: independencia
spec:
  fleetName: independencia
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 50 # rooms kept free
      minCapacity: 100
      maxCapacity: 2000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
