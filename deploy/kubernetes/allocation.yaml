# Books one room. Create it for each match; it is not part of the kustomization.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # Servers in use are filled first, so that the others can go.
  selectors:
    - matchLabels: { agones.dev/fleet: independencia }
      gameServerState: Allocated
      counters:
        rooms: { minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: independencia }
      gameServerState: Ready
      counters:
        rooms: { minAvailable: 1 }
  priorities:
    - { type: Counter, key: rooms, order: Ascending }
  counters:
    rooms: { action: Increment, amount: 1 }
