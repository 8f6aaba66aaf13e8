from std_msgs.msg import Empty
from support.ros import running

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.messages.objects import OBJECTS_QOS
from grounded_lang_ros.stamps import nanoseconds


def test_no_object_of_a_new_table_takes_over_an_old_ones_id():
    # The first table has a blue cube, and the second a blue ball of about its size.
    with running(capture={}, simulated_camera={"seed": 0, "objects": 6}) as nodes:
        frames = nodes.collect("objects", msg.ObjectArray, OBJECTS_QOS)
        button = nodes.client.node.create_publisher(Empty, "new_table", 1)
        nodes.wait_for(lambda: frames and len(frames[-1].objects) == 6 and button.get_subscription_count())
        first = frames[-1]
        button.publish(Empty())
        nodes.wait_for(lambda: nanoseconds(frames[-1].header.stamp) < nanoseconds(first.header.stamp), "the new table")
        second = nodes.wait_for(lambda: len(frames[-1].objects) == 6 and frames[-1])
        assert not {item.id for item in first.objects} & {item.id for item in second.objects}
