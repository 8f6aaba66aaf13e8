# Every parameter, at its default. `make reference` writes this file from the code.

/**/capture:
  ros__parameters:
    # Take depth as registered to colour, even though their frame ids differ.
    assume_registered: false
    # Metres in one unit of depth, such as 0.0001. Zero: integers are millimetres and floats metres.
    depth_scale_m: 0.0
    # The axes of the camera's frame id: optical has z forward, and body has x forward, as in Gazebo.
    frame_axes: "auto"
    # A driver's preset. Empty: the node's own topic names.
    camera: ""
    # With no preset, remapping or publisher, use the only RGB-D camera in sight.
    find_camera: true
    # Take compressed images even where raw ones are offered, as over Wi-Fi.
    prefer_compressed: false
    # The tf frame of poses and workspace limits. Empty: the camera's. Needs tf2_ros.
    target_frame: ""
    # Another segmenter's label images, to use as masks. Empty: capture makes its own.
    label_topic: ""
    # How long a frame waits for its label image.
    max_label_delay_s: 5.0
    # The most memory that frames may take while they wait for labels.
    label_buffer_mb: 512
    # Become active at once, without a lifecycle manager.
    autostart: true
    # Nearer depth is ignored.
    min_range_m: 0.1
    # Farther depth is ignored.
    max_range_m: 2.5
    # Flatter things are part of the table. Depth noise raises it.
    min_height_m: 0.008
    # Things that show less than a square of this side are ignored.
    min_size_m: 0.015
    # Longer or taller things are furniture.
    max_size_m: 0.6
    # Lowest x, y, z of an object's centre, in the target frame or else the camera's.
    workspace_min_m: [-100.0, -100.0, -100.0]
    # Highest x, y, z of an object's centre, in the target frame or else the camera's.
    workspace_max_m: [100.0, 100.0, 100.0]
    # How long an object that is hidden or out of view keeps its id.
    keep_hidden_s: 5.0
    # How long an object must rest after moving to count as still.
    settle_s: 0.3

/**/language:
  ros__parameters:
    # The language assumed where a sentence does not show its own.
    language: "en"
    # The robot's name. A sentence on `utterance` that has it, or "robot", is meant for the robot.
    name: ""
    # Where those heard on `utterance` are: facing the camera, or on its side.
    speaker_at: "opposite"
    # A sentence that the learner has not finished by then is not stored.
    timeout_s: 10.0

/**/learner:
  ros__parameters:
    # The memory file. Empty: nothing is kept.
    memory: "~/.ros/grounded_lang/memory.db"
    # How words are learned.
    method: "default"
    # The method's own settings, each as `name=value`.
    # method_settings: []
    # What views are compared by.
    features: "builtin"
    # The pretrained encoder: a name on the Hugging Face hub, or a folder.
    model: "facebook/dinov2-small"
    # Know common words before any teaching. It needs the extra `prior`.
    prior: false
    # The prior's model: a name on the Hugging Face hub, or a folder.
    prior_model: "google/siglip2-base-patch16-224"
    # The language assumed where a sentence does not show its own.
    language: "en"
    # How probable a yes or a no must be, from 0.5 up; less is "unknown". 0: as the method has it.
    confidence: 0.0
    # False: answer questions, but neither learn nor forget.
    learning: true
    # Nothing is answered from a frame that arrived longer ago.
    max_frame_age_s: 2.0
    # How many different views of a taught object are kept.
    max_views: 4

/**/player:
  ros__parameters:
    # Take depth as registered to colour, even though their frame ids differ.
    assume_registered: false
    # Metres in one unit of depth, such as 0.0001. Zero: integers are millimetres and floats metres.
    depth_scale_m: 0.0
    # The axes of the camera's frame id: optical has z forward, and body has x forward, as in Gazebo.
    frame_axes: "auto"
    # A ROS 1 or ROS 2 bag: a file, or a folder of them.
    bag: ""
    # The speed of play. A lesson goes no faster than the nodes can follow.
    rate: 1.0
    # Play the frames again and again. Sentences are said only the first time.
    loop: false
    # Publish the bag's time on /clock, for nodes with use_sim_time.
    clock: false
    # Where the bag holds several cameras, a part of the topic names of one.
    bag_camera: ""
    # How long a lesson waits for a frame's detections, or a reply.
    patience_s: 60.0

/**/console:
  ros__parameters:
    # The address to listen on. Any but a loopback address needs a token.
    host: "127.0.0.1"
    # The port to listen on. 0: any free one.
    port: 8765
    # The secret that opens the page. Empty: one is made where needed. It always reads back as empty.
    token: ""
    # Names that browsers may use for this machine, besides its host name. Giving any needs a token.
    # host_names: []

/**/simulated_camera:
  ros__parameters:
    # Frames a second.
    rate_hz: 10.0
    # How many things lie on each table.
    objects: 6
    # Picks the first table. Each new table takes the next number.
    seed: 0
