import yaml
from support.ros import running

from grounded_lang_ros.nodes.bringup.stack import NAMESPACE, config_file
from grounded_lang_ros.sources.bags.writer import FRAME_ID

TYPES = {
    "rviz_default_plugins/MarkerArray": "visualization_msgs/msg/MarkerArray",
    "rviz_default_plugins/Image": "sensor_msgs/msg/Image",
    "rviz_default_plugins/PublishPoint": "geometry_msgs/msg/PointStamped",
}


def test_the_layout_names_topics_that_the_nodes_have_and_the_simulators_frame():
    layout = yaml.safe_load(config_file("grounded_lang.rviz").read_text())["Visualization Manager"]
    topics = {item["Class"]: item["Topic"]["Value"] for item in layout["Displays"] + layout["Tools"] if "Topic" in item}
    assert topics.keys() == TYPES.keys()
    assert layout["Global Options"]["Fixed Frame"] == FRAME_ID
    with running(capture={}, learner={}) as nodes:
        for kind, topic in topics.items():
            wanted = (topic.replace(NAMESPACE, nodes.namespace), [TYPES[kind]])
            nodes.wait_for(lambda wanted=wanted: wanted in nodes.client.node.get_topic_names_and_types(), topic)
